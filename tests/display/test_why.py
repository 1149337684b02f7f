"""The table says why play goes on, why it stopped, and why a round scored what it did."""

from dataclasses import replace

import pytest

from games.display import commentary, scoreboard
from games.display.study import scene_of
from games.rules import Round, Rules, Standing, settle, team_of
from games.rules.tricks import Bar
from tests.support.tables import example


def rounds_of(name, **changes):
    """The first round of a worked record, after each of its actions."""
    record = example(name)
    first = record["rounds"][0]
    rules = replace(Rules.from_dict(record["rules"]), **changes)
    round = Round.start(rules, record["first_caller"], tuple(first["decks"][-1].split()))
    return [round := round.after(action) for action in first["actions"].removeprefix("redeal").split()]


def news(round):
    return commentary.news(scene_of(round.view(0)))


def result(round, seat=0):
    return scoreboard.round_result(scene_of(round.view(seat)), settle(Standing(round.board.caller), round.board))


@pytest.mark.parametrize("name", ["double-court-though-tricks-were-lost", "karachi-court", "bayasi-made"])
def test_play_that_goes_on_after_seven_to_nothing_is_said_to_be_for_the_court(name):
    rounds = rounds_of(name)
    going_on = [round for round in rounds[:-1] if max(round.board.taken) >= 7]
    assert going_on
    said = [round for round in rounds if "playing on for the Court" in news(round)]
    assert said == ([] if name == "bayasi-made" else going_on)


def test_the_result_says_who_stopped_the_court():
    last = rounds_of("karachi-seven-straight-is-only-a-win")[-1]
    assert "Your team took a trick, which stopped the Court." in result(last, seat=1 - last.board.ending.winner)
    assert "stopped" not in result(rounds_of("karachi-court")[-1])


@pytest.mark.parametrize("name", ["match-double-sir", "match-single-sir", "match-classic"])
def test_the_result_says_why_a_defence_scored_more_and_only_then(name):
    record, seen = example(name), set()
    rules = Rules.from_dict(record["rules"])
    for played in record["rounds"]:
        caller, decks = played["result"]["caller"], [tuple(deck.split()) for deck in played["decks"]]
        round = Round.replay(rules, caller, decks, played["actions"].split())
        seen.add(outcome := played["result"]["outcome"])
        if outcome in ("win", "defence"):
            explained = "Beating the callers scores 3, where the callers would get 1." in result(round)
            assert explained == (outcome == "defence" and name != "match-classic")
        stopped = team_of(round.board.tricks[-1].winner) != round.board.ending.winner
        assert ("took the pile, which stopped the Court" in result(round)) == stopped
    assert "defence" in seen


def test_nothing_is_said_of_a_pair_before_the_opening_while_the_rung_is_sealed():
    sealed = [round for round in rounds_of("band-no-pickup-while-sealed") if round.board.sealed]
    barred = [round for round in sealed if round.board.tricks and round.board.tricks[-1].barred is Bar.SEALED]
    assert any("the rung is still sealed" in news(round) for round in barred)
    assert not any("began before the opening" in news(round) for round in sealed)
