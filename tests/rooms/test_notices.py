"""One way to tell somebody."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from games.clubs import news as club_news
from games.models import Notice
from games.notices.news import KINDS, RoomNews
from games.notices.sending import notify, withdraw
from games.room_base import news as room_news
from tests.support.clubs import club_of
from tests.support.tables import client_of, lobby, page_of

pytestmark = pytest.mark.django_db
RELEASED = """notice message_removed muted removed removed_ranked renamed handle_reset reset_link locked unlocked closed
    voided struck reinstated lifted_mute lifted_ban lifted_queue_ban declined unseated moved partner_moved
    watchers_stopped dropped_in club_founded club_asked club_admitted club_declined club_removed club_keeper
    club_not_keeper club_renamed club_closed scorepad_reset made_host host_passed guest_seat_lost partner_left
    partner_waits"""


def test_a_notice_of_every_kind_that_was_ever_stored_opens(cast):
    assert set(RELEASED.split()) <= set(KINDS)
    client, soon = client_of(cast[0]), timezone.now() + timedelta(hours=1)
    for event, kind in KINDS.items():
        assert len(event) <= Notice._meta.get_field("event").max_length
        Notice.objects.create(user=cast[0], event=event, detail="Khan", until=soon, expires_at=soon)
        assert max(re.split(r"%\(\w+\)s|'", str(kind.words)), key=len) in client.get("/terms/").text


def test_a_notice_of_a_kind_that_is_not_installed_is_passed_over(cast):
    Notice.objects.create(user=cast[0], event="gone", expires_at=timezone.now() + timedelta(hours=1))
    assert "/seen/" not in client_of(cast[0]).get("/terms/").text


def test_news_replaces_only_that_persons_news_on_its_topic(cast):
    one, namesake = club_of(*cast), club_of(*cast)
    for user, news in (
        (cast[1], club_news.MadeKeeper(one)),
        (cast[2], club_news.MadeKeeper(one)),
        (cast[1], club_news.MadeKeeper(namesake)),
        (cast[1], club_news.Removed(one)),
    ):
        notify(user, news)
    assert sorted(cast[1].notices.values_list("event", flat=True)) == ["club_keeper", "club_removed"]
    assert cast[2].notices.get().link == one.get_absolute_url()


def test_news_links_to_its_page_from_everywhere_else_until_it_is_withdrawn_or_old(cast, clock):
    room, client = lobby(cast), client_of(cast[1])
    notify(cast[1], room_news.Moved(room))
    assert f'<a href="{room.get_absolute_url()}">Go there' in client.get("/terms/").text
    assert "has moved you" in page_of(room, cast[1]) and "Go there" not in page_of(room, cast[1])
    withdraw(cast[1], RoomNews(room))
    assert "has moved you" not in client.get("/terms/").text
    notify(cast[1], room_news.Moved(room))
    clock.shift(timedelta(minutes=31))
    assert "has moved you" not in client.get("/terms/").text
