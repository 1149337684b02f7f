"""What staff can do to a room, or say to all of them."""

from datetime import timedelta

from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from courtpiece_site.core.refusals import Refused
from games.live.editing import RoomGone, editing
from games.live.errors import RoomUnreadable
from games.live.matches import close_room
from games.live.outages import move_waits_on
from games.live.presence import excuse_all
from games.live.table import Table
from games.models import Ending, Notice, Room
from games.notices.news import News
from games.notices.sending import notify, notify_everyone, redraw_connected

from . import log, news

SHOWN_IN_A_ROOM = timedelta(hours=1)


@transaction.atomic
def announce(actor: User, nobody: None, reason: str, length: timedelta) -> None:
    notify_everyone(news.Announcement(length, reason=reason))
    log.record(actor, "announce", "*", reason)


@transaction.atomic
def withdraw(actor: User, notice: Notice, reason: str) -> None:
    if not Notice.objects.filter(pk=notice.pk, user=None).delete()[0]:
        raise Refused(_("That has already been done."))
    log.record(actor, "withdraw", notice.room or "*", reason, notice.text)
    redraw_connected(Q(member__room=notice.room_id) if notice.room_id else Q())


def post_notice(actor: User, room: Room, reason: str) -> None:
    with editing(room.pk) as table:
        _notify_the_room(table, news.Announcement(SHOWN_IN_A_ROOM, reason=reason))
        log.record(actor, "notice", room, reason)


def lock(actor: User, room: Room, reason: str) -> None:
    _set_lock(actor, room, reason, True)


def unlock(actor: User, room: Room, reason: str) -> None:
    _set_lock(actor, room, reason, False)


def _set_lock(actor: User, room: Room, reason: str, locked: bool) -> None:
    with editing(room.pk) as table:
        if not (table.mode.has_host or table.room.listed):
            raise Refused(_("Only a friends' room can be joined, so only that can be locked."))
        if table.room.locked_by_staff == locked:
            raise Refused(_("That has already been done."))
        table.room.locked_by_staff = locked
        _notify_the_room(table, (news.Locked if locked else news.Unlocked)(reason=reason))
        log.record(actor, "lock" if locked else "unlock", room, reason)


def close(actor: User, room: Room, reason: str) -> None:
    """A running match ends with no winner, so no rating moves."""
    try:
        _close(actor, room, reason)
    except RoomUnreadable:
        _close_unread(actor, room, reason)


def try_again(actor: User, room: Room, reason: str) -> None:
    """For a room that was set aside and has been mended. The time since counts against nobody."""
    try:
        with editing(room.pk) as table:
            if table.room.set_aside_at:
                move_waits_on(table, table.now - table.room.set_aside_at)
                excuse_all(table)
            log.record(actor, "try-again", room, reason)
    except RoomUnreadable:
        raise Refused(_("It still cannot be read. Mend what is stored for it, or close it.")) from None


@transaction.atomic
def _close_unread(actor: User, room: Room, reason: str) -> None:
    now = timezone.now()
    if not Room.objects.filter(pk=room.pk, closed_at=None).update(closed_at=now, due_at=None, version=F("version") + 1):
        raise RoomGone
    room.matches.filter(ended_at=None).update(ending=Ending.CLOSED, ended_at=now)
    for member in room.members.filter(removed=False, left=False).select_related("user"):
        notify(member.user, news.RoomClosed(room, reason=reason))
    log.record(actor, "close", room, reason)


def _close(actor: User, room: Room, reason: str) -> None:
    with editing(room.pk) as table:
        if table.room.closed_at:
            raise RoomGone
        for member in table.members.values():
            if not member.removed:
                notify(member.user, news.RoomClosed(room, reason=reason))
        close_room(table, Ending.CLOSED)
        log.record(actor, "close", room, reason)


def _notify_the_room(table: Table, what: News) -> None:
    if table.room.closed_at:
        raise RoomGone
    notify_everyone(what, table)
