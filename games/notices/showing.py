"""Showing notices, and putting them away."""

from collections.abc import Iterable

from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.http import require_POST

from courtpiece_site.core.addresses import own_address
from games.display.drawing import draw, isolated, sentence
from games.display.times import local_time
from games.live.publishing import once_per_table
from games.live.registry import Command, handles, part
from games.live.table import Table
from games.models import Member, Notice

from .news import KINDS

SHOWN = 2
SEEN = "seen_notices"
"""The key in the session of a visitor, who has no user to remember it by."""


def current(user_ids: Iterable[int], room_id: int | None = None) -> QuerySet[Notice]:
    """Those for any of these users, for this room, or for everyone; the newest first."""
    audience = Q(user__in=user_ids) | Q(user=None, room=None) | Q(user=None, room=room_id)
    return Notice.objects.filter(audience, event__in=KINDS, expires_at__gt=timezone.now()).order_by("-pk")


def _worded(notice: Notice, here: str) -> dict[str, object]:
    """`here` is the address of the page that shows it, to which it needs no link."""
    kind = KINDS[notice.event]
    until, clock = (local_time(notice.until, style) if notice.until else "" for style in ("moment", "clock"))
    return {
        "id": notice.pk,
        "headline": sentence(str(kind.words), detail=isolated(notice.detail), until=until, clock=clock),
        "text": notice.text and isolated(notice.text),
        "is_reason": kind.gives_a_reason,
        "link": "" if notice.link == here else notice.link,
    }


def for_pages(request: HttpRequest) -> dict[str, object]:
    """A context processor. It reads nothing unless the page shows notices."""

    def unseen() -> list[dict[str, object]]:
        user_id = getattr(getattr(request, "user", None), "pk", None)
        notices = current([user_id]).exclude(seen_by=user_id) if user_id else current([])
        notices = notices.exclude(pk__in=getattr(request, "session", {}).get(SEEN, []))
        return [_worded(notice, request.path) for notice in notices[:SHOWN]]

    return {"unseen_notices": unseen}


@once_per_table
def _for_members(table: Table) -> tuple[list[Notice], set[tuple[int, int]]]:
    """The notices, and each (notice, user) that has been put away."""
    notices = list(current(list(table.members), table.room.pk))
    seen = Notice.seen_by.through.objects.filter(notice__in=notices, user__in=list(table.members))
    return notices, set(seen.values_list("notice", "user"))


@part("word")
def notices_part(table: Table, viewer: Member) -> dict[str, str]:
    notices, seen_pairs = _for_members(table)
    own = [n for n in notices if n.user_id in (None, viewer.user_id) and (n.pk, viewer.user_id) not in seen_pairs]
    worded = [_worded(notice, table.room.get_absolute_url()) for notice in own[:SHOWN]]
    return {"word": draw("notices/notices.html", cache=False, notices=worded) if own else ""}


def mark_seen(user_id: int, notice_id: int, room_id: int | None = None) -> None:
    if notice := current([user_id], room_id).filter(pk=notice_id).first():
        notice.seen_by.add(user_id)


@handles("seen")
def seen(table: Table, command: Command) -> None:
    mark_seen(command.user_id, command.number(0), table.room.pk)


@require_POST
def notice_seen(request: HttpRequest, notice_id: int) -> HttpResponse:
    if request.user.pk:
        mark_seen(request.user.pk, notice_id)
    else:
        still_shown = current([]).filter(pk__in=request.session.get(SEEN, [])) | current([]).filter(pk=notice_id)
        if ids := list(still_shown.values_list("pk", flat=True)):
            request.session[SEEN] = ids
    return redirect(own_address(request.POST.get("next", ""), "/"))
