"""A day of deals against Smart, which needs no kernel, and playing it."""

from unittest.mock import patch

from django.utils import timezone

from games.daily import choosing_deals, entries, standings
from games.daily.replies import seeded_choice
from games.models import DailyDay
from tests.support.tables import look, play_out

SECRET = "d1" * 32
_choices = {}


def _remembered_choice(day, shuffle, level, view):
    """Every test's day has the same secret, so the computers would work out the same choices again and again."""
    key = (day.secret, shuffle, level, view)
    if key not in _choices:
        _choices[key] = seeded_choice(day, shuffle, level, view)
    return _choices[key]


def made_day(when=None, level="smart", deals=6, *, afresh=False):
    """Ask for `afresh` if the test is about what the computers choose while a day is made."""
    when = when or timezone.localdate()
    if DailyDay.objects.get_or_create(date=when, defaults={"secret": SECRET, "offered": True})[1]:
        # Standings are remembered by the day's secret, which every test's day shares.
        standings._percentages.cache_clear(), standings._summed.cache_clear()
    with patch.object(choosing_deals, "seeded_choice", seeded_choice if afresh else _remembered_choice):
        while (day := DailyDay.objects.get(pk=when)).made < deals:
            choosing_deals.try_next_shuffle(day, level)
    return day


def play_deals(user, clock, count=1):
    """Each with their first legal card. Returns the last match."""
    for _deal in range(count):
        match = play_out(entries.play(user), clock)
    return match


def entry_with(user, results, day=None):
    """As if they had played to these results."""
    entry = user.daily_entries.create(day=day or made_day(), counts=not user.is_guest)
    with entries.changing(entry) as entry:
        entry.results = list(results)
    return entry


def actions_at(room):
    return list(look(room).round.actions)
