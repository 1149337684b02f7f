"""Leaving a notice for somebody."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from courtpiece_site.core.refusals import Busy
from games.live.editing import redraw
from games.live.registry import sweep
from games.live.table import Table
from games.models import Connection, Notice

KEPT = timedelta(days=30)
NEWS_KEPT = timedelta(minutes=30)
"""What happened in a room or a queue is soon out of date."""


def tell(user: User, event: str, reason: str, *, detail: str = "", until: datetime | None = None) -> None:
    expires_at = until or timezone.now() + KEPT
    Notice.objects.create(user=user, event=event, text=reason, detail=detail, until=until, expires_at=expires_at)
    redraw_connected(Q(member__user=user))


def tell_member(table: Table, user_id: int, event: str) -> None:
    """News of somebody's place in a room. It replaces the earlier news of that room, which it has made untrue."""
    clear_news(table, user_id)
    room = table.room
    Notice.objects.create(user_id=user_id, room=room, event=event, detail=room.code, expires_at=table.now + NEWS_KEPT)


def clear_news(table: Table, user_id: int) -> None:
    Notice.objects.filter(user=user_id, room=table.room).delete()


def tell_of_queue(user_id: int, event: str, partner: str) -> None:
    clear_queue_news(user_id)
    Notice.objects.create(user_id=user_id, event=event, detail=partner, expires_at=timezone.now() + NEWS_KEPT)
    redraw_connected(Q(member__user=user_id))


def clear_queue_news(user_id: int) -> None:
    Notice.objects.filter(user=user_id, event__in=("partner_left", "partner_waits")).delete()


def redraw_connected(which: Q) -> None:
    """Once this transaction commits, redraw each room that has such a connection."""
    rooms = Connection.objects.filter(which).values_list("member__room", flat=True).distinct()
    transaction.on_commit(partial(_redraw, rooms))


def _redraw(room_ids: Iterable[int]) -> None:
    for room_id in list(room_ids):
        with suppress(Busy):
            redraw(room_id)


@sweep(every=timedelta(hours=1))
def forget_old_notices(now: datetime) -> None:
    Notice.objects.filter(expires_at__lt=now).delete()
