"""Leaving a notice for somebody."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial

from django.db import transaction
from django.db.models import Q

from accounts.models import User
from courtpiece_site.core.refusals import Busy
from games.live.editing import redraw
from games.live.registry import sweep
from games.live.table import Table
from games.models import Connection, Notice

from .news import News


def notify(user: User | int, news: News) -> None:
    """Tell one person: at once at a table that they have open, and otherwise on the next page that they load."""
    notice = news.as_notice()
    notice.user_id = user if isinstance(user, int) else user.pk
    _store(notice, earlier=Q(user=user))
    # A room that is being edited is drawn again by that edit.
    redraw_connected(Q(member__user=user) & ~Q(member__room=notice.room_id or 0))


def notify_everyone(news: News, table: Table | None = None) -> None:
    """Tell all who are in a room, which must be one that is being edited; or with no room, the whole site."""
    notice = news.as_notice()
    notice.room = table.room if table else None
    _store(notice, earlier=Q(user=None, room=notice.room))
    if table is None:
        redraw_connected(Q())


def _store(notice: Notice, earlier: Q) -> None:
    if notice.topic:
        Notice.objects.filter(earlier, topic=notice.topic).delete()
    notice.save()


def withdraw(user: User | int, news: News) -> None:
    """Take back whatever this person was told on the topic of `news`, since it is no longer true."""
    Notice.objects.filter(user=user, topic=news.topic()).exclude(topic="").delete()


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
