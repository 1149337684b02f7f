"""A guest who signs up keeps the day, and signing in never gives a second attempt."""

from datetime import timedelta

import pytest

from accounts.guest_transfer import absorb
from games.daily import entries
from games.daily.days import own_day
from games.daily.standings import standings
from games.models import DailyDeal, Match
from tests.support.daily import actions_at, entry_with, made_day, play_deals
from tests.support.tables import account, client_of, guest, look, play_one

pytestmark = pytest.mark.django_db


def field_sizes():
    """Without the two computers."""
    return [sum(deal.field.values()) - 2 for deal in DailyDeal.objects.all()]


def test_signing_up_puts_today_in_the_table_and_leaves_a_closed_day_out(clock):
    gul, yesterday = guest("Gul"), made_day()
    entry_with(gul, [101] * 6)
    clock.shift(timedelta(days=1))
    today = entry_with(gul, [101] * 6).day
    form = {"username": "gul", "password1": "a rather long one"}
    assert "2 days running" in client_of(gul).post("/accounts/signup/?next=/daily/", form, follow=True).text
    assert [len(standings("day", day.date, None, 9).rows) for day in (yesterday, today)] == [0, 1]


@pytest.mark.parametrize(("as_account", "as_guest"), [(0, 2), (1, 2), (2, 1), (1, 1)])
@pytest.mark.parametrize("account_in_mid_deal", [False, True])
def test_signing_in_goes_on_from_the_further_of_the_two(clock, as_account, as_guest, account_in_mid_deal):
    made_day(deals=3)
    esha, gul = account("esha"), guest("Gul")
    own = [play_deals(esha, clock).pk for _deal in range(as_account)]
    if account_in_mid_deal:
        entries.play(esha)
    guests = [play_deals(gul, clock).pk for _deal in range(as_guest)]

    absorb(gul.pk, esha)

    done = max(as_account, as_guest)
    entry = esha.daily_entries.get()
    assert (
        list(entry.matches.exclude(ended_at=None).order_by("daily_deal__number").values_list("pk", flat=True))
        == own + guests[as_account:]
    )
    assert look(entries.play(esha)).match.daily_deal.number == done + 1
    assert Match.objects.filter(ended_at=None).count() == 1
    assert field_sizes() == [1] * done + [0] * (3 - done)
    assert client_of(esha).get("/matches/").text.count('class="outcome') == 1
    play_deals(esha, clock)
    assert len(esha.daily_entries.get().results) == done + 1


def test_a_deal_that_the_guest_has_begun_is_not_dealt_afresh(clock):
    made_day(deals=1)
    esha, gul = account("esha"), guest("Gul")
    entries.play(esha)
    play_one(room := entries.play(gul))
    absorb(gul.pk, esha)
    assert entries.play(esha) == room and len(actions_at(room)) == 1


def test_a_guest_who_is_deleted_in_mid_deal_leaves_nothing_running(clock):
    made_day(deals=1)
    entries.play(gul := guest("Gul"))
    client_of(gul).post("/accounts/delete/")
    assert not Match.objects.filter(ended_at=None).exists() and field_sizes() == [0]


@pytest.mark.parametrize("finished_as_guest", [0, 1, 3])
def test_a_deal_that_the_account_has_begun_and_the_guest_has_played_counts_for_neither(clock, finished_as_guest):
    made_day(deals=4)
    esha, gul = account("esha"), guest("Gul")
    play_one(entries.play(esha))
    play_deals(gul, clock, finished_as_guest) if finished_as_guest else play_one(entries.play(gul))
    guests_results, done = gul.daily_entries.get().results, max(1, finished_as_guest)
    absorb(gul.pk, esha)

    assert esha.daily_entries.get().results == [None, *guests_results[1:]]
    assert field_sizes() == [0] + [1] * (done - 1) + [0] * (4 - done)
    page = client_of(esha).get("/daily/").text
    assert "neither try counts" in page and "Left out" in page
    assert look(entries.play(esha)).match.daily_deal.number == done + 1
    play_deals(esha, clock)
    assert client_of(esha).get("/matches/").text.count('class="outcome') == 1


def test_a_deal_that_is_left_out_is_not_in_the_days_average(clock):
    made_day()
    esha, gul = account("esha"), guest("Gul")
    play_one(entries.play(esha))
    entry_with(gul, [207] * 6)
    absorb(gul.pk, esha)
    others = [line.percentage for line in own_day(esha, made_day().date).lines[1:]]
    assert min(others) >= 50
    assert standings("day", made_day().date, esha.pk, 9).own.percentage == pytest.approx(sum(others) / 5)
    assert f"{sum(others) / 5:.1f}%" in client_of(esha).get("/daily/").text
