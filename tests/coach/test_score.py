"""The coach's score, its agreement with hints, and a player's costliest habit."""

from random import Random

import pytest

from games.bots import Appraisal
from games.bots.appraisal import Prospect
from games.coach import analysis
from games.coach.habits import HABITS, costliest_habit, habit_behind
from games.coach.reasons import SENTENCES
from games.coach.score import Score, score_of
from games.learn.course import LESSONS
from games.learn.positions import Position
from games.live import thinking
from games.models import Participant
from tests.support.tables import ONE_ROUND, account, client_of, from_example, look, play_out, solo, tell, wait

VIEW = Position("call:H 9S", caller=3, holds={0: "AS 5S 2S AH KH QH JH TH 9H 8H 7H 6H 5H"}).round.view(0)


@pytest.fixture
def ace_is_best(monkeypatch):
    losses = {"AS": (0, 0), "5S": (0.6, 0.05), "2S": (0.03, 0.05)}
    prospects = {card: Prospect(1 - loss, 0.5, loss, error) for card, (loss, error) in losses.items()}
    monkeypatch.setattr(analysis.bots, "appraise", lambda *_: Appraisal("AS", prospects, 384))


def test_a_loss_that_may_be_noise_counts_for_nothing_and_random_cards_score_nought(ace_is_best):
    verdicts = {card: analysis.judge(VIEW, card, Random(0)) for card in VIEW.legal}
    assert {card: each.lost for card, each in verdicts.items()} == {"AS": 0, "5S": 0.6, "2S": 0}
    assert score_of([(each.at_stake, each.lost) for each in verdicts.values()] * 3).figure == 0


def test_the_score_weighs_each_choice_by_its_stake_and_needs_enough_of_them():
    assert score_of([(1, 1)] + [(0.5, 0)] * 8 + [(0, 0)] * 20) == Score(9, 80)
    assert score_of([(0.5, 0)] * 7 + [(0, 0)] * 20).figure is None
    assert score_of([(0.5, 2)] * 8).figure == 0


def test_a_review_neither_marks_the_hint_nor_names_another_card_in_its_place(ace_is_best):
    assert analysis.judge(VIEW, "5S", Random(0)).lesson["better"] == "AS"
    hinted = analysis.judge(VIEW, "5S", Random(0), hint="5S")
    assert (hinted.lesson, hinted.lost) == (None, 0)
    assert analysis.judge(VIEW, "5S", Random(0), hint="2S").lesson["better"] == "2S"


@pytest.mark.django_db
def test_every_hint_of_a_match_is_kept_for_its_review(cast, clock, monkeypatch):
    monkeypatch.setattr(thinking.master, "readiness", lambda: thinking.Readiness.UNAVAILABLE)
    room, hints = solo(cast[0], ONE_ROUND), {}
    while len(hints) < 3:
        if look(room).turn.user_id:
            tell(room, cast[0], "hint"), wait(room, clock, 0)
            hints[len(look(room).round.actions)] = action = look(room).match.hint["action"]
            tell(room, cast[0], action=action)
        wait(room, clock, 2)
    assert analysis.hints_in(play_out(room, clock).rounds.get()) == hints


def test_each_habit_has_a_lesson_and_real_facts():
    for habit in HABITS.values():
        assert habit.lesson in LESSONS and set(habit.facts.split()) <= set(SENTENCES)
    last = Position("call:H 9S KS 3S", caller=1, holds={0: "AS 2S AH KH QH JH TH 9H 8H 7H 6H 5H 4H"}).round.view(0)
    assert habit_behind(last, "AS", "2S") == "partner"


@pytest.mark.django_db
def test_the_costliest_habit_is_one_that_recurs_and_only_its_player_sees_it(cast, client):
    esha = account("esha")
    for costs, named in (
        ({"cutting": 9, "partner": 1}, None),
        ({"partner": 1, "pile": 1}, "partner"),
        ({"pile": 2}, "pile"),
    ):
        match = from_example([esha, *cast[1:]], "blind-call", stop=99, target=1)[0].match
        Participant.objects.filter(match=match, user=esha).update(habit_costs=costs, play_score=60)
        assert costliest_habit(esha) == HABITS.get(named)
    assert 'href="/learn/pile/1/"' in client_of(esha).get("/players/esha/").text
    assert 'id="habit"' not in client.get("/players/esha/").text
