"""How the site is doing, for the admin's front page."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from django.conf import settings
from django.db import connection
from django.db.models import Max, Sum
from django.utils import timezone

from courtpiece_site.core import backups
from games.live.capacity import open_tables
from games.live.modes import scored_kinds
from games.live.outages import all_is_well
from games.models import JobResult, Lateness, Match, Participant, Subscription
from games.notices.pushing import KEY_REFUSED

from .upkeep import BACKUP, BACKUP_BY_HAND, DAY, MAIL

DAYS_CHARTED = 14
SLOW_MS = 1000


@dataclass(frozen=True)
class Day:
    date: date
    matches: int
    players: int


def recent_days() -> list[Day]:
    """The oldest first, in the site's time zone."""
    today = timezone.localdate()
    return [_day(today - timedelta(days=ago)) for ago in reversed(range(DAYS_CHARTED))]


def _day(day: date) -> Day:
    start, end = (timezone.make_aware(datetime.combine(each, time())) for each in (day, day + DAY))
    matches = Match.objects.filter(began_at__gte=start, began_at__lt=end)
    players = Participant.objects.filter(match__in=matches, user__isnull=False).values("user").distinct()
    return Day(day, matches.filter(kind__in=scored_kinds()).count(), players.count())


def lateness(since: datetime) -> dict[str, int] | None:
    """Of the computer's moves; None if it has made none."""
    found = Lateness.objects.filter(at__gte=since).aggregate(
        count=Sum("turns"), total=Sum("total_seconds"), worst=Max("worst_seconds")
    )
    if not found["count"]:
        return None
    return {"mean": round(1000 * found["total"] / found["count"]), "worst": round(1000 * found["worst"])}


def _last_backup(by_hand: JobResult | None) -> datetime | None:
    made = [*backups.stored(backups.DAILY), *backups.stored(backups.BEFORE_UPGRADE)]
    return max([*made, by_hand.at] if by_hand else made, default=None)


def summary() -> dict[str, object]:
    now, days, jobs = timezone.now(), recent_days(), JobResult.objects.in_bulk()
    on_sqlite = connection.vendor == "sqlite"
    last_backup = _last_backup(jobs.get(BACKUP_BY_HAND)) if on_sqlite else None
    return {
        "days": days,
        "today": days[-1],
        "highest": max(1, *(max(day.matches, day.players) for day in days)),
        "tables": open_tables(),
        "most_tables": settings.MAX_TABLES,
        "clocks_run": all_is_well(now),
        "late_this_hour": lateness(now - timedelta(hours=1)),
        "late_today": lateness(now - DAY),
        "slow_ms": SLOW_MS,
        "on_sqlite": on_sqlite,
        "last_backup": last_backup,
        "backup_overdue": last_backup is None or last_backup < now - 2 * DAY,
        "backup": jobs.get(BACKUP),
        "has_mail": settings.MAIL_IS_CONFIGURED,
        "mail": jobs.get(MAIL),
        "subscriptions": Subscription.objects.count(),
        "key_refused": refusal if (refusal := jobs.get(KEY_REFUSED)) and refusal.at > now - 7 * DAY else None,
    }
