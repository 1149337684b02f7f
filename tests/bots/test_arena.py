"""The arena's sums, and the baselines that Master is measured by."""

from random import Random

import pytest

from benchmarks.baselines import greedy, search
from games.bots.arena import Pair, matches_won
from tests.bots.positions import position

HAND = "AS JS 3S 9H 4H 2H 9D 8D 5D 3D 9C 8C 2C"
NO_SPADES = "9H 4H 2H KD 9D 8D 5D 3D QC 9C 8C 7C 4C"


def test_a_match_to_two_is_the_best_of_three_rounds():
    pairs = [Pair(1, 1)] * 3 + [Pair(-1, -1)]
    assert matches_won(pairs, 2) == pytest.approx(100 * (0.75**2 + 2 * 0.75**2 * 0.25))


def test_where_the_callers_always_win_the_toss_decides_the_match():
    assert matches_won([Pair(calling=1, defending=-2)], 5) == 50


@pytest.mark.parametrize(
    ("seat", "hand", "actions", "card"),
    [
        (0, HAND, "call:H", "9D"),
        (1, HAND, "call:H 9S", "JS"),
        (2, HAND, "call:H 9S 4S", "3S"),
        (1, HAND, "call:H KD", "3D"),
        (1, NO_SPADES, "call:H 9S", "2H"),
        (2, NO_SPADES, "call:H 9S 4S", "3D"),
        (2, NO_SPADES, "call:H 9S TH", "3D"),
    ],
)
def test_greedy_leads_its_longest_suit_wins_cheaply_and_otherwise_throws_its_lowest(seat, hand, actions, card):
    assert greedy(position(seat, hand, actions), Random(0)) == card


def test_the_plain_search_takes_a_cheap_trick():
    assert search(position(3, HAND, "call:H 4S 5S 9S"), Random(0)) == "JS"
