"""Leaving a notice for somebody, and taking one back."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial

from django.db import transaction
from django.db.models import Q

from accounts.models import User
from courtpiece_site.core.layers import broadcast
from courtpiece_site.core.refusals import Busy
from games.live.editing import redraw
from games.live.registry import sweep
from games.live.table import Table
from games.models import Connection, Notice

from .news import News
from .pushing import queue_pushes


def notify(user: User | int, news: News) -> None:
    """Tell one person: at once on any page that they have open, and otherwise on the next that they load.

    If the news has a `push_kind`, it also goes to each browser in which they have asked for notifications.
    """
    notify_each([user if isinstance(user, int) else user.pk], news)


def notify_each(user_ids: Collection[int], news: News) -> None:
    """As `notify`, with the same few queries however many are told."""
    notices = [news.as_notice() for _each in user_ids]
    if not notices:
        return
    for notice, user_id in zip(notices, user_ids, strict=True):
        notice.user_id = user_id
    if notices[0].topic:
        Notice.objects.filter(user__in=user_ids, topic=notices[0].topic).delete()
    Notice.objects.bulk_create(notices)
    if news.push_kind:
        queue_pushes(notices)
    refresh_pages(user_ids)
    # A room that is being edited is drawn again by that edit.
    redraw_connected(Q(member__user__in=user_ids) & ~Q(member__room=notices[0].room_id or 0))


def notify_everyone(news: News, table: Table | None = None) -> None:
    """Tell all who are in a room, which must be one that is being edited; or with no room, the whole site."""
    notice = news.as_notice()
    notice.room = table.room if table else None
    if notice.topic:
        Notice.objects.filter(user=None, room=notice.room, topic=notice.topic).delete()
    notice.save()
    if table is None:
        redraw_connected(Q())


def withdraw(user: User | int, news: News) -> None:
    """Take back whatever this person was told on the topic of `news`, since it is no longer true."""
    if Notice.objects.filter(user=user, topic=news.topic()).exclude(topic="").delete()[0]:
        refresh_pages([user if isinstance(user, int) else user.pk])


def withdraw_all(which: Q) -> None:
    """Take these notices back from whoever has them, at their tables too."""
    notices = Notice.objects.filter(which)
    if user_ids := set(notices.exclude(user=None).values_list("user", flat=True)):
        notices.delete()
        refresh_pages(user_ids)
        redraw_connected(Q(member__user__in=user_ids))


def news_group(user_id: int) -> str:
    return f"news.{user_id}"


def refresh_pages(user_ids: Collection[int]) -> None:
    """Once this transaction commits, have these people's pages, other than tables, look at their notices again."""

    def tell() -> None:
        for user_id in user_ids:
            broadcast(news_group(user_id), {"type": "news.changed"})

    transaction.on_commit(tell)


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
