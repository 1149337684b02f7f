"""What the family's questions, the crib sheet and the lessons say is true, and leaves nothing out."""

import pytest

from games.learn.course import LESSONS
from games.learn.family import FamilyForm
from games.rules import PRESETS
from tests.learn.test_lessons import rules_of
from tests.support.tables import client_of, from_example
from tests.support.words import words

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("trump", ["called", "first_cut", "sealed", "blind"])
def test_the_answer_about_points_is_followed_or_said_to_be_left_out(trump):
    for answer in filter(None, dict(FamilyForm.base_fields["points"].choices)):
        rules, _nearest, left_out = rules_of(trump=trump, points=answer)
        wished = PRESETS[answer].rules.points
        assert ((rules.points.win, rules.points.defence) == (wished.win, wished.defence)) == ("points" not in left_out)


def test_the_page_says_why_the_first_cut_leaves_no_callers_to_beat(client):
    assert "both teams score alike" in client.get("/learn/family/?trump=first_cut&points=single_sir").text


@pytest.mark.parametrize(("trump", "nearest"), [("first_cut", "Hidden Rung"), ("sealed", "Band Rung")])
def test_the_nearest_game_is_the_one_whose_rung_is_chosen_in_the_same_way(client, trump, nearest):
    page = client.get("/learn/family/", {"trump": trump, "court": "first_seven"}).text
    assert f"The nearest well-known game is {nearest}." in page


def test_where_nobody_calls_nobody_is_named_the_caller(client, cast):
    assert "caller" not in words(client.get("/learn/crib/?preset=hidden_rung")).lower()
    assert "The caller leads first" in client.get("/learn/crib/?preset=classic").text
    room, _left = from_example(cast, "hidden-court-against-the-leader", stop=99, target=1)
    assert "<th>Leader</th>" in client_of(cast[0]).get(f"/matches/{room.match_id}/").text


def test_a_lesson_says_how_a_match_is_won_and_who_calls_next(client):
    assert "The first team to 5 wins the match" in client.get("/learn/win/3/").text
    answers = [[step.buttons[right] for right in step.right] for step in LESSONS["win"].steps[2:]]
    assert answers == [["3"], ["You"], ["<bdi>Bulbul</bdi>"]]
    assert "the call passes to Bulbul" in client.post("/learn/win/5/", {"action": "1"}).text
