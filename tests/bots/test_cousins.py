"""Calls without a trump, playing on, and the last of a set number of deals."""

from dataclasses import replace
from random import Random

import pytest

from games.bots import LEVELS, Budget, choose
from games.rules import PRESETS
from games.rules.position import read_position, write_position
from tests.bots.positions import position

HOKM = replace(PRESETS["hokm"].rules, no_trump_calls=True)
TROEFCALL = PRESETS["troefcall"].rules
SEVEN = "AH 2H 3H 4H / KH 5H 6H 7H / AD 2D 3D 4D / KD 5D 6D 7D / AC 2C 3C 4C / KC 5C 6C 7C / QC 8C 9C TC"
SURE, HOPELESS, DOUBTFUL = "AS KS QS JS TS 9S", "2S 3S 8H 9H 8D 9D", "AS KS 2S 3S 8H 8D"


def chosen(level, view, **options):
    return choose(level, view, Random(0), budget=Budget(samples=600), **options)


def at_seven(hand, rules=TROEFCALL, **more):
    return position(0, hand, f"call:S {SEVEN}", rules, **more)


@pytest.mark.parametrize("level", ["smart", "master"])
@pytest.mark.parametrize(
    ("hand", "calls"),
    [
        ("2S 2H 2D 3C 3S", {"call:naras"}),
        ("AS AH 2D 2C 2S", {"call:taknaras"}),
        ("AS AH KD KC AD", {"call:saras"}),
        ("AS KS QS 9S 7S", {"call:S"}),
    ],
)
def test_the_call_suits_the_hand(level, hand, calls):
    assert chosen(level, position(0, hand, rules=HOKM)) in calls


@pytest.mark.parametrize(
    ("actions", "card"), [("saras 8S 9S TS", "QS"), ("naras TS 9S 5S", "4S"), ("taknaras TS 9S 2S", "AS")]
)
def test_the_last_player_wins_with_the_weakest_card_that_will(actions, card):
    view = position(3, "AS QS 4S 3S 2H 3H 4H 2D 3D 4D 2C 3C 4C", f"call:{actions}", HOKM)
    assert chosen("smart", view) == card


@pytest.mark.parametrize("level", LEVELS)
def test_it_plays_on_with_six_sure_tricks_and_stops_with_none(level):
    assert chosen(level, at_seven(SURE)) == "play_on"
    assert chosen(level, at_seven(HOPELESS)) == "stop"


@pytest.mark.parametrize("level", LEVELS)
def test_a_stand_in_always_stops(level):
    assert chosen(level, at_seven(SURE), may_declare=False) == "stop"


@pytest.mark.parametrize("level", LEVELS)
def test_it_risks_nothing_when_stopping_wins_the_match(level):
    assert chosen(level, at_seven(DOUBTFUL, score=[TROEFCALL.target - 5, 0])) == "stop"


@pytest.mark.parametrize("level", ["smart", "master"])
def test_in_the_last_deal_it_plays_on_only_if_stopping_would_lose(level):
    rules, hand = replace(TROEFCALL, deals=4, points=replace(TROEFCALL.points, sweep=8)), "AS KS QS JS 2S 8D"
    assert chosen(level, at_seven(hand, rules, score=[0, 7], deal=4)) == "play_on"
    assert chosen(level, at_seven(hand, rules, score=[0, 4], deal=4)) == "stop"


def test_a_written_position_says_which_deal_it_is():
    view = at_seven(SURE, replace(TROEFCALL, deals=4), deal=3)
    assert write_position(view)["deal"] == 3 and read_position(write_position(view)) == view
    assert "deal" not in write_position(at_seven(SURE))
