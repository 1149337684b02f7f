"""Cards that a partner would wince at."""

from random import Random

import pytest

from games.bots import Budget, choose
from games.rules.position import read_position
from tests.bots.positions import CLASSIC, position

LONG_ROUND = (
    "call:H AC 7C 3C 4C 2C 8C JC 6C AD 3D 4D 2D 4S KS 3S 2S AS 6S JS 5S KD 5D 6D 5H 7S 8S QS 4H 9D 5C JD QD "
    "8D TD 9H 7D KC 9C TC 6H KH 7H 2H"
)


@pytest.mark.parametrize(
    ("caller", "seat", "hand", "actions", "odd"),
    [
        (3, 1, "3S 3C 9S 5S 2S 7S 8C 8H AS TH", "call:S AH 7H 4H JH KH 9H 6H QH 7D 2D JD QD 3D 9D AD", "5S 7S 9S AS"),
        (2, 2, "QD JH TS KH 4S JC 6S KC QH 4D 2C 2H", "call:H AC 4C 3C 5C", "2H"),
        (1, 1, "8H TH AH", LONG_ROUND, "8H TH"),
    ],
)
def test_master_cuts_low_leads_an_honour_from_three_and_takes_the_seventh_trick(caller, seat, hand, actions, odd):
    written = {"rules": CLASSIC.to_dict(), "caller": caller, "seat": seat, "hand": hand, "actions": actions}
    plays = {
        choose("master", read_position(written), Random(seed), budget=Budget(n)) for seed in range(6) for n in (1, 1024)
    }
    assert not plays & set(odd.split())


def test_master_throws_a_top_card_before_a_trump_under_its_partners():
    view = position(3, "AC KC QC AD KD QD JD TD 9D 8D 7D 6D 3H", "call:H 9S KH 2S")
    assert "3H" not in {choose("master", view, Random(seed), budget=Budget(200)) for seed in range(6)}


@pytest.mark.parametrize("level", ["smart", "master"])
def test_with_nothing_to_cash_it_returns_its_partners_suit(level):
    view = position(2, "9H 4H 2H 8S 7S 3S 8D 7D 3D 8C 7C 3C", "call:H 2D 4D AD 5D")
    assert choose(level, view, Random(0))[1] == "D"
