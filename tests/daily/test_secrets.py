"""Every way to a deal's cards, as each kind of person, before and after the close."""

from datetime import timedelta

import pytest
from django.test import Client

from games.daily import entries
from games.models import Trick
from tests.support.daily import SECRET, made_day, play_deals
from tests.support.sockets import CARD
from tests.support.staff import admin
from tests.support.tables import account, client_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def match(clock):
    made_day(deals=2)
    return play_deals(account("esha"), clock)


def ways(match):
    own = [f"/matches/{match.pk}/{rest}" for rest in ("", "record.json", "rounds/1/?hands=all&step=9", "review/")]
    return [*own, match.daily_deal.get_absolute_url()]


def reader(who, clock):
    if who == "visitor":
        return Client()
    user = admin() if who == "admin" else account("farid")
    if who == "in mid-deal":
        entries.play(user)
    if who == "finished":
        play_deals(user, clock)
    return client_of(user)


@pytest.mark.parametrize("who", ["visitor", "not begun", "in mid-deal", "admin", "finished"])
def test_until_the_close_a_deal_is_shown_only_to_those_who_have_finished_it(match, clock, who):
    client = reader(who, clock)
    for address in ways(match):
        response = client.get(address)
        assert response.status_code == (200 if who == "finished" else 403), address
        assert SECRET not in response.text
        assert who == "finished" or not (CARD.search(response.text) or "og:title" in response.text)
    assert client.post(f"/matches/{match.pk}/review/").status_code == (302 if who == "finished" else 403)
    for address in (f"/t/{match.room.code}/", f"/t/{match.room.code}/scores/", f"/daily/{match.daily_deal.day_id}/2/"):
        assert client.get(address).status_code == 403, address
    for address in ("/daily/", "/daily/tables/", "/players/esha/"):
        text = client.get(address).text
        assert not CARD.search(text) and SECRET not in text and match.pk not in text

    clock.shift(timedelta(days=1))
    assert [client.get(address).status_code for address in ways(match)] == [200] * 5


def test_staff_see_nothing_of_the_play_until_the_close(match, clock):
    staff, row, trick = client_of(admin()), match.current_round, Trick.objects.first()
    pages = ("match/", "round/", "trick/", f"round/{row.pk}/change/", f"trick/{trick.pk}/change/", "dailyentry/")
    signs = (
        row.actions,
        trick.plays[0]["card"] + " ",
        f">{row.trump}<",
        f"{match.score_0}–{match.score_1} ·",
        str(row.taken),
    )

    def shown():
        text = "".join(staff.get(f"/admin/games/{page}").text for page in pages)
        return [sign in text for sign in signs], staff.get(f"/admin/games/room/{match.room_id}/table/").status_code

    assert shown() == ([False] * 5, 403)
    clock.shift(timedelta(days=1))
    assert shown() == ([True] * 5, 200)


def test_a_download_has_the_deals_finished_and_not_the_one_in_play(match):
    esha = match.daily_entry.user
    deck = entries.play(esha).matches.get(ended_at=None).current_round.decks[0]
    data = client_of(esha).post("/accounts/download/").getvalue().decode()
    assert match.current_round.decks[0] in data and deck not in data and SECRET not in data


def test_tomorrows_deals_are_nobodys(match, client):
    tomorrow = made_day(match.daily_deal.day_id + timedelta(days=1), deals=1)
    for rest in ("", "1/"):
        assert client.get(tomorrow.get_absolute_url() + rest).status_code == 404
