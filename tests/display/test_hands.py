from itertools import groupby
from random import Random

import pytest

from games.display.hands import rows_of
from games.rules import DECK, SEATS, Round
from tests.support.strategies import random_rules, shuffled


def test_rows_keep_each_suit_together_with_trumps_first_and_fit_a_phone():
    rng = Random(0)
    for _hand in range(500):
        hand, trump = rng.sample(DECK, 13), rng.choice("SHDC")
        rows = rows_of(frozenset(hand), trump)
        suits = [suit for row in rows for suit, _cards in groupby(card[1] for card in row)]
        assert sorted(sum(rows, ())) == sorted(hand)
        assert len(suits) == len(set(suits))
        assert suits[0] == trump or trump not in suits
        assert max(map(len, rows)) <= max(8, *(sum(card[1] == suit for card in hand) for suit in suits))


@pytest.mark.parametrize("seed", range(30))
def test_whoever_is_marked_as_able_to_take_the_pile_takes_it_by_winning(seed):
    rng = Random(seed)
    round = Round.start(random_rules(rng), 0, shuffled(rng))
    while not (before := round.board).ending:
        round = round.after(rng.choice(round.legal), shuffled(rng))
        if len(round.board.tricks) > len(before.tricks) and before.pile and before.trick_number < 13:
            trick = round.board.tricks[-1]
            assert (trick.winner in before.pile_takers) == bool(trick.collected or trick.barred == "two_aces")
        if not (round.board.calling or round.board.sealed):
            assert all(len(round.hand(seat) + round.board.played_by(seat)) == 13 for seat in SEATS)
