"""Telling players what the moderators did or have to say: at the table at once, and on every other page."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial

from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.sanctions import moment
from games.display.drawing import draw, isolated, sentence
from games.live.editing import RoomGone, editing
from games.live.registry import Order, command, sweep, talk_parts
from games.live.table import Table
from games.models import Connection, Member, Notice

KEPT = timedelta(days=30)
SHOWN = 2
SENTENCES = {
    "notice": _("From the moderators"),
    "message_removed": _("A moderator removed one of your messages."),
    "muted": _("A moderator has muted you until %(until)s."),
    "removed": _("A moderator removed you from room %(detail)s."),
    "removed_ranked": _("A moderator removed you from a ranked match. It counts as leaving it."),
    "renamed": _("A moderator reset your name. You can choose another in Settings."),
    "handle_reset": _("A moderator reset your name and your username. From now on, sign in as %(detail)s."),
    "locked": _("A moderator has locked this room."),
    "unlocked": _("A moderator has unlocked this room."),
    "closed": _("A moderator closed room %(detail)s."),
    "voided": _("A moderator voided one of your ranked matches. What it did to your rating has been undone."),
    "lifted_mute": _("A moderator has lifted your mute."),
    "lifted_ban": _("A moderator has lifted your ban."),
    "lifted_queue_ban": _("A moderator has lifted your bar from ranked play."),
}


def tell(user: User, event: str, reason: str, *, detail: str = "", until: datetime | None = None) -> None:
    expires_at = until or timezone.now() + KEPT
    Notice.objects.create(user=user, event=event, text=reason, detail=detail, until=until, expires_at=expires_at)
    redraw_connected(Q(member__user=user))


def redraw_connected(which: Q) -> None:
    """Once this transaction commits, redraw the talk of each room that has such a connection."""
    rooms = Connection.objects.filter(which).values_list("member__room", flat=True).distinct()
    transaction.on_commit(partial(_redraw, rooms))


def _redraw(room_ids: Iterable[int]) -> None:
    for room_id in list(room_ids):
        with suppress(RoomGone), editing(room_id) as table:
            table.talk_changed = True


def current(user_ids: Iterable[int], room_id: int | None = None) -> QuerySet[Notice]:
    """Those for any of these users, for this room, or for everyone; the newest first."""
    audience = Q(user__in=user_ids) | Q(user=None, room=None) | Q(user=None, room=room_id)
    return Notice.objects.filter(audience, expires_at__gt=timezone.now()).order_by("-pk")


def _worded(notice: Notice) -> dict[str, object]:
    until = isolated(moment(notice.until)) if notice.until else ""
    return {
        "id": notice.pk,
        "headline": sentence(str(SENTENCES[notice.event]), detail=isolated(notice.detail), until=until),
        "text": isolated(notice.text),
        "is_reason": notice.event != "notice",
    }


def for_pages(request: HttpRequest) -> dict[str, object]:
    """A context processor. It reads nothing unless the page shows notices."""

    def unseen() -> list[dict[str, object]]:
        user_id = getattr(getattr(request, "user", None), "pk", None)
        notices = current([user_id]).exclude(seen_by=user_id) if user_id else current([])
        return [_worded(notice) for notice in notices[:SHOWN]]

    return {"unseen_notices": unseen}


@talk_parts
def at_the_table(table: Table, viewer: Member) -> dict[str, str]:
    if "notices" not in table.memo:
        notices = list(current(list(table.members), table.room.pk))
        seen = Notice.seen_by.through.objects.filter(notice__in=notices, user__in=list(table.members))
        table.memo["notices"] = notices, set(seen.values_list("notice", "user"))
    notices, seen_pairs = table.memo["notices"]
    own = [n for n in notices if n.user_id in (None, viewer.user_id) and (n.pk, viewer.user_id) not in seen_pairs]
    worded = [_worded(notice) for notice in own[:SHOWN]]
    return {"word": draw("moderation/notices.html", cache=False, notices=worded) if own else ""}


def mark_seen(user_id: int, notice_id: int, room_id: int | None = None) -> None:
    if notice := current([user_id], room_id).filter(pk=notice_id).first():
        notice.seen_by.add(user_id)


@command("seen")
def seen(table: Table, order: Order) -> None:
    mark_seen(order.user_id, order.number(0), table.room.pk)
    table.talk_changed = True


@sweep(every=timedelta(hours=1))
def forget_old_notices(now: datetime) -> None:
    Notice.objects.filter(expires_at__lt=now).delete()
