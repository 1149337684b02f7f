from itertools import islice
from random import Random

import pytest
from django.utils import timezone

from courtpiece_site.celery import app
from courtpiece_site.core.refusals import Forbidden
from games.coach import reviews
from games.coach.analysis import review_round
from games.coach.reviews import hand_out_reviews
from games.live import thinking
from games.models import Kind, Review, Round
from games.rules import DECK, Rules, Standing
from tests.support.tables import client_of, come_online, dealt, from_example, tell

pytestmark = pytest.mark.django_db
# The caller's first five are the 2 to 6 of spades.
ROW = Round.opening_at(Standing(0), decks=[" ".join(DECK)])


def reviewed(actions, deck=DECK):
    ROW.actions, ROW.decks = actions, [" ".join(deck)]
    return review_round(ROW, Rules(), Random(1))


def test_a_clear_mistake_is_marked_with_the_better_choice_and_its_cost():
    (lesson,) = reviewed("call:C")["lessons"]
    assert (lesson["step"], lesson["seat"], lesson["played"], lesson["better"]) == (0, 0, "call:C", "call:S")
    assert lesson["points"] > 0.3


def test_the_coach_is_silent_about_a_right_call_and_about_one_of_two_equal_suits():
    assert reviewed("call:S")["lessons"] == []
    five = ["AS", "7S", "AH", "7H", "2C"]
    deck = five + [card for card in DECK if card not in five]
    assert reviewed("call:S", deck)["lessons"] == reviewed("call:H", deck)["lessons"] == []


def test_a_play_is_judged_only_by_what_its_player_knew():
    assert reviewed("call:C") == reviewed("call:C", DECK[:5] + DECK[:4:-1])


def test_there_are_no_hints_with_other_people_and_no_review_before_the_end(cast):
    for kind in (Kind.FRIENDS, Kind.RANKED):
        room = dealt(cast, kind=kind, caller=0)
        come_online(room, *cast)
        with pytest.raises(Forbidden, match="no hints"):
            tell(room, cast[0], "hint")
        assert 'value="hint"' not in client_of(cast[0]).get(room.get_absolute_url()).text
        assert client_of(cast[0]).post(f"/matches/{room.match_id}/review/").status_code == 403


def test_reviews_have_their_own_queue_and_are_handed_out_one_at_a_time(cast, client, clock):
    assert app.amqp.router.route({}, "games.review")["queue"].name == "reviews"
    for _match in range(2):
        room, _ = from_example(cast, "blind-call", stop=99, target=1)
        client.get(f"/matches/{room.match_id}/review/")
        client.post(f"/matches/{room.match_id}/review/"), client.post(f"/matches/{room.match_id}/review/")
    hand_out_reviews(timezone.now()), hand_out_reviews(timezone.now())
    assert sorted(review.leased_until is None for review in Review.objects.all()) == [False, True]


def test_a_long_review_takes_turns_with_a_short_one(cast, clock, monkeypatch):
    long, short = (from_example(cast, name, stop=99)[0].match for name in ("match-classic", "match-double-sir"))
    queued = []
    monkeypatch.setattr(reviews, "send_task", lambda _name, match_id: queued.append(match_id))
    monkeypatch.setattr(reviews, "review_round", lambda *_: {"lessons": []})
    monkeypatch.setattr(thinking.master, "readiness", lambda: thinking.Readiness.READY)
    for match in (long, short):
        Review.objects.create(match=match)
        clock.shift(1)
    hand_out_reviews(timezone.now())
    for match_id in islice(queued, 4):
        clock.shift(1)
        reviews.run_review(match_id)
    assert queued == [long.pk, short.pk, long.pk, short.pk, long.pk]
