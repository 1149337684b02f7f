"""What holds under every set of options."""

import doctest
import random
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import games.rules
from games.rules import DECK, SEATS, IllegalAction, Round, team_of
from games.rules.cards import is_card, of_suit
from games.rules.position import read_position, write_position
from games.rules.round import deal
from tests.support.strategies import random_round

seeds = st.integers(0, 2**32).map(random.Random)


@given(seeds)
def test_a_round_ends_with_each_card_played_at_most_once(rng):
    *_, (round, _deck) = random_round(rng)
    played = [action for action in round.actions if is_card(action)]
    left = [card for seat in SEATS for card in round.hand(seat)]
    assert round.board.ending
    assert sorted(played + left) == sorted(DECK)
    assert sum(round.board.taken) + round.board.pile == len(played) // 4


@given(seeds)
def test_a_revoke_is_impossible(rng):
    for round, _deck in random_round(rng):
        board = round.board
        hand = round.hand(board.turn) if board.cards else ()
        if hand and not board.just_opened and (following := of_suit(hand, board.cards[0][1])):
            for card in set(hand) - set(following):
                with pytest.raises(IllegalAction, match="revoke"):
                    round.after(card)


@given(seeds)
def test_a_view_does_not_change_when_cards_that_the_seat_cannot_see_are_swapped(rng):
    for round, deck in rng.sample(list(random_round(rng)), 4):
        board, seat = round.board, rng.choice((*SEATS, None))
        known = {board.shown, *board.actions}
        if board.ending:
            known |= {round.sealed, *round.face_down}
        if seat is not None:
            known |= set(deal(deck, board.caller)[seat][: 13 if not board.calling else board.cards_held(seat)])
            if board.declarer is not None and team_of(board.declarer) != team_of(seat):
                known |= set(round.hand(board.declarer))
        # Within a suit, so that what was played stays legal.
        hidden = [of_suit(set(DECK) - known, suit) for suit in "SHDC"] if board.actions else [set(DECK) - known]
        swaps = {
            a: b for cards in map(sorted, hidden) for a, b in zip(cards, rng.sample(cards, len(cards)), strict=True)
        }
        decks = [DECK] if board.redealt else []  # Its first five cards allow one.

        actions = [re.sub("..$", lambda end, swaps=swaps: swaps.get(end[0], end[0]), each) for each in round.actions]
        other = Round.replay(board.rules, board.caller, [*decks, [swaps.get(c, c) for c in deck]], actions)

        assert other.view(seat) == round.view(seat)


@given(seeds)
def test_a_position_written_for_another_program_reads_back_as_the_same_view(rng):
    for round, _deck in list(random_round(rng))[:-1:3]:
        view = round.view(round.board.turn, (3, 4))
        assert read_position(write_position(view)) == view


def test_the_example_in_the_package_runs():
    assert doctest.testmod(games.rules) == (0, 4)
