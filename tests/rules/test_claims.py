"""A claim that is offered cannot fail, and is decided by what its seat can see."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import permutations
from random import Random

import pytest

from games.rules import DECK, PRESETS, IllegalAction, Round
from games.rules.actions import OPEN, REDEAL, SEALS, seal
from games.rules.cards import beats, is_card, of_suit, rank_of, suit_of
from games.rules.claims import claim
from tests.support.claims import SEVEN_SURE, deck_with
from tests.support.strategies import random_rules

CLASSIC = PRESETS["classic"].rules


def offer(round):
    return claim(round.view(round.board.turn))


def position(hand, actions="call:S", rules=CLASSIC):
    return Round.replay(rules, 0, [deck_with(hand).split()], actions.split())


def test_the_seven_top_trumps_claim_a_court():
    assert offer(position(SEVEN_SURE)) == ("AS", "KS", "QS", "JS", "TS", "9S", "8S")


def test_small_trumps_count_only_once_the_others_are_drawn():
    assert len(offer(position("AS KS QS JS TS 4S 3S 2S AH 2H 3H 2D 2C"))) == 7
    assert offer(position("AS KS QS JS TS 9S AH KH QH AD KD AC KC")) == ()


def test_nobody_but_the_seat_on_lead_may_claim():
    round = position(SEVEN_SURE)
    assert [bool(claim(round.view(seat))) for seat in (0, 1, 2, 3, None)] == [True, False, False, False, False]


def test_there_is_no_claim_while_somebody_may_still_declare_bayasi():
    rules = replace(CLASSIC, bayasi=True, points=PRESETS["karachi"].rules.points)
    assert offer(position(SEVEN_SURE, rules=rules)) == ()
    assert len(offer(position(" ".join(of_suit(DECK, "S")), "call:S bayasi", rules))) == 13


def test_a_caller_whose_card_is_sealed_claims_by_opening_it():
    assert offer(position(SEVEN_SURE, "seal:AS", replace(CLASSIC, trump="sealed")))[:2] == (OPEN, "AS")


def test_there_is_no_claim_in_hidden_rung_until_the_trump_is_set():
    assert offer(position(SEVEN_SURE, "", replace(CLASSIC, trump="first_cut"))) == ()


def leads(rules, rng):
    """The deck, and each position on lead, of one round in which high cards tend to be kept for last."""
    deck = rng.sample(DECK, len(DECK))
    round = Round.start(rules, 0, deck)
    while legal := [action for action in round.legal if action != REDEAL]:
        if not round.board.cards:
            yield deck, round
        cards = [action for action in legal if is_card(action)]
        round = round.after(min(cards, key=rank_of) if cards and rng.random() < 0.5 else rng.choice(legal))


def deals_that_look_the_same(deck, round, rng, tries):
    """Found by moving the unseen cards and replaying. All of them when few are unseen, and otherwise a random walk."""
    view = round.view(round.board.turn)
    seen = {*view.hand, *view.actions, *(view.open_hand or ()), view.sealed, view.board.shown}
    unseen = [card for card in deck if card not in seen]

    def with_cards_at(order):
        moved = dict(zip(unseen, order, strict=True))
        actions = [seal(moved.get(SEALS[a], SEALS[a])) if a in SEALS else moved.get(a, a) for a in round.actions]
        with suppress(IllegalAction):
            other = Round.replay(round.board.rules, 0, [[moved.get(card, card) for card in deck]], actions)
            return other if other.view(view.seat) == view else None
        return None

    yield round
    if len(unseen) <= 3:
        yield from filter(None, map(with_cards_at, permutations(unseen)))
        return
    order = unseen
    for _try in range(tries):
        one, other = rng.sample(order, 2)
        swapped = [{one: other, other: one}.get(card, card) for card in order]
        if found := with_cards_at(swapped):
            order = swapped
            yield found


def assert_no_play_beats(actions, round):
    """Tries every card that each other seat could play to every lead, and then has the engine confirm the ending."""
    claimant = round.board.turn
    if actions[0] == OPEN:
        round, actions = round.after(OPEN), actions[1:]
    for seat in {0, 1, 2, 3} - {claimant}:
        hands = {frozenset(round.hand(seat))}
        for led in actions:
            plays = [(hand, card) for hand in hands for card in of_suit(hand, suit_of(led)) or hand]
            assert not any(beats(card, led, round.board.trump, round.board.order) for _hand, card in plays)
            hands = {hand - {card} for hand, card in plays}
    for led in actions:
        round = round.after(led)
        for _other in range(3):
            assert all(map(is_card, round.legal))
            round = round.after(round.legal[0])
        assert round.board.tricks[-1].winner == claimant
    assert round.board.ending


def check_claims(rules_for, rng, rounds, tries):
    """How many claims of each length were offered, and how many other deals they were tried in."""
    counts = Counter()
    for _round in range(rounds):
        for deck, round in leads(rules_for(rng), rng):
            offered = offer(round)
            counts[len(offered)] += 1
            if offered or rng.random() < 0.02:
                for other in deals_that_look_the_same(deck, round, rng, tries):
                    counts["deals"] += other is not round
                    assert offer(other) == offered
                    if offered:
                        assert_no_play_beats(offered, other)
    return counts


@pytest.mark.parametrize("preset", [*PRESETS, "house rules"])
def test_a_claim_wins_in_every_deal_that_looks_the_same_and_is_offered_in_each(preset):
    rules_for = (lambda rng: PRESETS[preset].rules) if preset in PRESETS else random_rules
    counts = check_claims(rules_for, Random(preset), rounds=20, tries=10)
    assert counts[1] >= 1
    assert sum(counts[length] for length in range(2, 14)) >= 1
    assert counts["deals"] >= 30
