"""Whom pairs and lone players meet, and the daily ranked hour."""

from datetime import time

import pytest
from django.template.loader import render_to_string

from games.models import Proposal, SiteDetails, Ticket
from games.ranked import queueing
from games.ranked.pairing import PAIR_WAITS, Entry, tables
from tests.support.ranked import accounts, ranked_room
from tests.support.staff import admin, do, done
from tests.support.tables import client_of
from tests.support.words import words


def pair(first, waited=0, rating=1500):
    return Entry({first: rating, first + 1: rating}, waited)


def alone(user, waited=0, **wishes):
    return Entry({user: 1500}, waited, **wishes)


def seated(*entries, blocks=(), **options):
    return [set(table) for table in tables(entries, blocks, 1730, **options)]


def queue_together(one, other):
    queueing.join(one, "classic", with_partner=True)
    queueing.join_partner(other, Ticket.objects.get(user=one).party)


def test_a_pair_meets_a_pair_before_two_who_came_alone():
    assert seated(alone(1, 30), alone(2, 30), pair(3, 20), pair(5, rating=1600)) == [{3, 4, 5, 6}]


def test_a_pair_waits_a_little_for_another_but_only_if_there_is_one():
    others, table = (alone(1), alone(2)), [{1, 2, 3, 4}]
    assert seated(*others, pair(3)) == table
    assert seated(*others, pair(3), pair_coming=True) == seated(*others, pair(3), pair(5, rating=1900)) == []
    assert seated(*others, pair(3, PAIR_WAITS), pair_coming=True) == table
    assert seated(*others, pair(3), pair(5), blocks={(3, 5)}) == table


def test_somebody_who_asks_meets_only_others_who_came_alone():
    choosy = alone(1, 600, avoids_pairs=True)
    assert seated(choosy, alone(2), pair(3, 600)) == []
    assert seated(choosy, alone(2), pair(3, 60), alone(5), alone(6)) == [{1, 2, 5, 6}]


@pytest.mark.django_db
def test_the_wish_is_remembered_and_can_be_given_up_while_waiting():
    one, other, third, choosy = accounts(4)
    client = client_of(choosy)
    client.post("/ranked/do/", {"do": "alone classic", "asked_about_pairs": "", "avoids_pairs": "on"})
    client.post("/ranked/do/", {"do": "leave"})
    client.post("/ranked/do/", {"do": "alone classic"})
    queue_together(one, other), queueing.join(third, "classic")
    assert not Proposal.objects.exists() and "only others who came alone" in words(client.get("/ranked/"))
    client.post("/ranked/do/", {"do": "pairs-too"})
    assert "player0 and player1 queued together" in words(client.get("/ranked/"))


@pytest.mark.django_db
def test_a_table_says_who_queued_together():
    users = accounts(4)
    queue_together(*users[:2])
    room = ranked_room(users)
    own, theirs = (words(client_of(user).get(room.get_absolute_url())) for user in (users[0], users[2]))
    assert "player0 and player1 queued together" in own and "Your opponents" not in own
    assert "Your opponents" in theirs and "player2 and player3" not in theirs


@pytest.mark.django_db
def test_the_admin_names_an_hour_which_may_run_past_midnight(client, clock, settings):
    settings.TIME_ZONE, boss = "Asia/Karachi", admin()
    assert render_to_string("ranked/hour.html", {"this_site": SiteDetails()}).strip() == ""
    assert "errorlist" in do(boss, "ranked-hour", ranked_hour="25:00").text
    done(boss, "ranked-hour", ranked_hour="23:30")
    assert SiteDetails.objects.get().ranked_hour == time(23, 30)
    done(boss, "ranked-hour", ranked_hour="")
    assert "Ranked hour" not in client.get("/ranked/").text

    SiteDetails.objects.update(ranked_hour=time(23, 30))
    clock.move_to("2031-03-01T19:15Z", tick=False)
    assert "Ranked hour is on now, until 00:30 PKT" in words(client.get("/ranked/"))
    clock.move_to("2031-03-01T19:30Z", tick=False)
    assert 'every day at <time datetime="2031-03-02T18:30:00+00:00"' in client.get("/ranked/").text
