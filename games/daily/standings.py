"""The tables of a day, a week and a month. They are worked out from the entries, and remembered until those change."""

import json
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache, lru_cache, partial
from heapq import nlargest
from operator import call

from django.db.models import TextField
from django.db.models.functions import Cast
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.models import DailyDay, DailyDeal, DailyEntry
from games.models.daily import DEALS_A_DAY

from .among_members import percentages_among
from .scoring import percentage

PERIODS = {"day": _("Day"), "week": _("Week"), "month": _("Month")}


@dataclass(frozen=True)
class Row:
    place: int | None
    """None for somebody who has played too few of the period's days."""
    user: User
    percentage: float
    days: int
    name: str = ""
    """In a club's table, their name in that club."""


@dataclass(frozen=True)
class Standings:
    rows: list[Row]
    """The leaders, and then the reader if they are further down."""
    own: Row | None
    players: int
    days_needed: int


def first_day(period: str, last: date) -> date:
    return {"day": last, "week": last - timedelta(days=last.weekday()), "month": last.replace(day=1)}[period]


def standings(
    period: str, last: date, reader: int | None, most: int, among: Mapping[int, str] | None = None
) -> Standings:
    """By the average of the days finished. A place takes at least half of the period's days so far.

    A club's table is `among` its members, whose names are given by user id.
    """
    days = list(DailyDay.objects.filter(offered=True, date__range=(first_day(period, last), last)).order_by("date"))
    if among is None:
        played = _of_accounts(days)
    else:
        figures = percentages_among(among, [day.date for day in days])
        played = {user_id: (sum(each), len(each)) for user_id, each in figures.items()}
    needed = (len(days) + 1) // 2
    banned = set(User.objects.filter(banned_until__gt=timezone.now()).values_list("pk", flat=True))
    merits = {
        pk: (count >= needed, round(total / count, 6)) for pk, (total, count) in played.items() if pk not in banned
    }
    shown = nlargest(most, sorted(merits), key=merits.__getitem__)
    best = [merits[user_id] for user_id in shown]
    places = {user_id: best.index(merits[user_id]) + 1 for user_id in shown}
    if reader in merits and reader not in places:
        places[reader] = 1 + sum(merit > merits[reader] for merit in merits.values())
    users = User.objects.in_bulk(list(places))
    rows = [
        Row(place if merits[pk][0] else None, users[pk], merits[pk][1], played[pk][1], among[pk] if among else "")
        for pk, place in places.items()
        if pk in users
    ]
    return Standings(rows, next((row for row in rows if row.user.pk == reader), None), len(merits), needed)


def _of_accounts(days: list[DailyDay]) -> dict[int, tuple[float, int]]:
    """By user id, their percentages on these days added up, and how many they are."""
    stamps = tuple((day.date, day.secret, day.version) for day in days)
    earlier, counts = _summed(stamps[:-1])
    latest = _percentages(*stamps[-1]) if days else {}
    return {
        pk: (earlier.get(pk, 0) + latest.get(pk, 0), counts[pk] + (pk in latest))
        for pk in earlier.keys() | latest.keys()
    }


@lru_cache(4)
def _percentages(when: date, _secret: str, _version: int) -> dict[int, float]:
    """By user id, for those who have finished the day. The secret tells a restored database from the one before."""
    worth = [
        cache(partial(percentage, field, in_field=True))
        for field in DailyDeal.objects.filter(day=when).values_list("field", flat=True)
    ]
    finished = DailyEntry.objects.filter(day=when, counts=True, finished=True)
    texts = dict(finished.values_list("user", Cast("results", TextField())))
    # Parsed together, since thousands of small documents cost more than all the rest of the page.
    everyones = zip(texts, json.loads(f"[{','.join(texts.values())}]"), strict=True)
    fewer = {
        user_id: len(numbers) for user_id, numbers in finished.exclude(left_out=[]).values_list("user", "left_out")
    }
    return {
        user_id: sum(map(call, worth, results)) / counted
        for user_id, results in everyones
        if (counted := DEALS_A_DAY - fewer.get(user_id, 0))
    }


@lru_cache(4)
def _summed(stamps: tuple[tuple[date, str, int], ...]) -> tuple[dict[int, float], Counter[int]]:
    """Each user's percentages on these days added up, and how many they are."""
    sums: dict[int, float] = defaultdict(float)
    counts: Counter[int] = Counter()
    for stamp in stamps:
        for user_id, figure in _percentages(*stamp).items():
            sums[user_id] += figure
            counts[user_id] += 1
    return dict(sums), counts
