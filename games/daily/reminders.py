"""Telling a player that their day is about to close, and why their table is waiting."""

from datetime import date, datetime, timedelta

from django.db.models import Q
from django.utils import timezone

from games.live import thinking
from games.live.registry import sweep
from games.models import DailyEntry, Kind, Notice, Room
from games.models.daily import end_of
from games.notices.sending import notify, redraw_connected, withdraw

from .news import DayClosing, MasterLoading

WARNED_FOR = timedelta(minutes=30)
NOTICEABLE_WAIT = timedelta(seconds=1)


def is_closing(day: date, now: datetime) -> bool:
    return end_of(day) - WARNED_FOR <= now < end_of(day)


@sweep(every=timedelta(seconds=10))
def warn_of_closing(now: datetime) -> None:
    """Each player who has deals left is told once."""
    today = timezone.localdate(now)
    if is_closing(today, now):
        news = DayClosing(today)
        unfinished = DailyEntry.objects.filter(day=today, finished=False).exclude(user__notices__topic=news.topic())
        for user_id in list(unfinished.values_list("user", flat=True)):
            notify(user_id, news)


@sweep(every=timedelta(seconds=3))
def explain_waits_for_master(now: datetime) -> None:
    """Other tables let Smart play meanwhile. A daily deal cannot, since everybody must get the same replies."""
    told = set(Notice.objects.filter(event=MasterLoading.event).values_list("user", flat=True))
    if thinking.master.is_ready or thinking.master.is_unavailable:
        for user_id in told:
            withdraw(user_id, MasterLoading())
            redraw_connected(Q(member__user=user_id))
        return
    waiting = Room.objects.filter(kind=Kind.DAILY, level=thinking.MASTER, due_at__lt=now - NOTICEABLE_WAIT)
    for user_id in set(waiting.exclude(host=None).values_list("host", flat=True)) - told:
        notify(user_id, MasterLoading())
