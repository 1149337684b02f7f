"""A guest who signs up keeps the day, and signing in never gives a second attempt."""

from datetime import timedelta

import pytest

from accounts.guest_transfer import absorb
from games.daily import entries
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


def test_playing_a_deal_again_as_a_guest_does_not_replace_the_one_that_the_account_has_begun(clock):
    made_day(deals=4)
    esha, gul = account("esha"), guest("Gul")
    play_one(room := entries.play(esha))
    own = look(room).match
    play_deals(gul, clock, 3)
    guests_results = gul.daily_entries.get().results

    absorb(gul.pk, esha)

    assert play_deals(esha, clock) == own
    entry = esha.daily_entries.get()
    assert (entry.results[1:], entry.matches.count(), field_sizes()) == (guests_results[1:], 3, [1, 1, 1, 0])
    assert look(entries.play(esha)).match.daily_deal.number == 4
