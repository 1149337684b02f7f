"""Showing notices, and putting them away."""

from collections.abc import Iterable

from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.sessions import browser_of
from courtpiece_site.core.addresses import own_address
from courtpiece_site.core.indexing import noindex
from games.display.drawing import draw, isolated
from games.live.publishing import once_per_table
from games.live.registry import Command, handles, part
from games.live.table import Table
from games.models import Member, Notice

from .news import KINDS, headline_of

SHOWN = 2
SEEN = "seen_notices"
"""The key in the session of a visitor, who has no user to remember it by."""
OFFLINE_COPY = "X-Offline-Copy"
"""The header with which the service worker asks for a page that it will keep."""


def current(user_ids: Iterable[int], room_id: int | None = None) -> QuerySet[Notice]:
    """Those for any of these users, for this room, or for everyone; the newest first."""
    audience = Q(user__in=user_ids) | Q(user=None, room=None) | Q(user=None, room=room_id)
    return Notice.objects.filter(audience, event__in=KINDS, expires_at__gt=timezone.now()).order_by("-pk")


def _worded(notice: Notice, here: str) -> dict[str, object]:
    """`here` is the address of the page that shows it, to which it needs no link."""
    kind = KINDS[notice.event]
    return {
        "id": notice.pk,
        "headline": headline_of(notice),
        "text": notice.text and isolated(notice.text),
        "is_reason": kind.gives_a_reason,
        "link": "" if notice.link == here or kind.answers else notice.link,
        "topic": "" if kind.always_shown else notice.topic,
        "answers": kind.answers,
        # That page has the same buttons.
        "is_needless": (kind.answers or kind.takes_there) and notice.link == here and not kind.always_shown,
        "takes_there": kind.takes_there,
        "answer_at": notice.answer_at,
    }


def unseen_by(user_id: int) -> QuerySet[Notice]:
    return current([user_id]).exclude(seen_by=user_id)[:SHOWN]


def _shown_on(request: HttpRequest, here: str) -> list[dict[str, object]]:
    if user_id := getattr(getattr(request, "user", None), "pk", None):
        notices = unseen_by(user_id)
    else:
        notices = current([]).exclude(pk__in=getattr(request, "session", {}).get(SEEN, []))[:SHOWN]
    return [] if OFFLINE_COPY in request.headers else [_worded(notice, here) for notice in notices]


def for_pages(request: HttpRequest) -> dict[str, object]:
    """A context processor. It reads nothing unless the page shows notices."""
    return {
        "unseen_notices": lambda: _shown_on(request, request.path),
        # A subscription belongs to a session, so a page's script must see when that has changed.
        "browser_name": lambda: browser_of(request.session) if hasattr(request, "session") else "",
    }


@never_cache
@noindex
@require_safe
def banner(request: HttpRequest) -> HttpResponse:
    """For a page whose socket has said that its notices are out of date."""
    here = own_address(request.GET.get("here", ""), "/")
    return render(
        request, "notices/banner.html", {"unseen_notices": _shown_on(request, here.partition("?")[0]), "here": here}
    )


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
    here = table.room.get_absolute_url()
    own = [notice for notice in own if not (KINDS[notice.event].takes_there and notice.link == here)]
    keeps_others_waiting = table.running and table.mode.has_clocks
    worded = [
        _worded(notice, here) | ({"takes_there": False} if keeps_others_waiting else {}) for notice in own[:SHOWN]
    ]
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
