"""Made-up results in the daily deals, with no matches behind them."""

from collections.abc import Sequence
from datetime import timedelta
from random import Random

from django.utils import timezone

from accounts.models import User
from games.daily import choosing_deals
from games.models import DailyDay, DailyEntry
from games.models.daily import DEALS_A_DAY

RESULTS = (-104, -103, -102, -101, 101, 102, 103, 104)


def play_past_days(players: Sequence[User], rng: Random, days: int = 6) -> None:
    """Against Smart, which needs nothing compiled."""
    for ago in range(days, 0, -1):
        when = timezone.localdate() - timedelta(days=ago)
        DailyDay.objects.create(date=when, offered=True, secret=rng.randbytes(32).hex())
        while (day := choosing_deals.day_on(when)).made < DEALS_A_DAY:
            choosing_deals.try_next_shuffle(day, "smart")
        enter(day, [player for player in players if rng.random() < 0.85], rng)


def enter(day: DailyDay, players: Sequence[User], rng: Random) -> None:
    """Each finishes the day."""
    entries = [
        DailyEntry(day=day, user=user, counts=True, finished=True, results=rng.choices(RESULTS, k=DEALS_A_DAY))
        for user in players
    ]
    DailyEntry.objects.bulk_create(entries)
    for deal in day.deals.all():
        for entry in entries:
            result = str(entry.results[deal.number - 1])
            deal.field[result] = deal.field.get(result, 0) + 1
        deal.save()
