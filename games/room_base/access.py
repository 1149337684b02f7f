"""Who may do what in a room."""

from collections.abc import Callable
from enum import Enum, auto
from functools import wraps

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from courtpiece_site.core.refusals import Forbidden
from games.live.errors import RoomUnreadable
from games.live.table import Table
from games.live.workers import call_worker
from games.models import Member

from .codes import find_room

RoomView = Callable[[HttpRequest, Table], HttpResponse]


class Right(Enum):
    FIND = auto()
    """Anybody who has the room's code."""
    LEAVE = auto()
    """Anybody who is or was in the room, even if they have been removed. They may also report it."""
    SEE = auto()
    """Those whom the table admits now: its players and its watchers."""
    HOST = auto()
    """Whoever is the host now, who seats people and sets the rules."""
    SHUT_OUT = auto()
    """A host whom the room's mode also trusts to decide who is in the room."""
    FOUND_A_CLUB = auto()
    """Those whose room it is: everybody in it who did not drop in."""


def require(table: Table, user_id: int | None, right: Right) -> None:
    """Raises `Forbidden`, with the reason, unless this user has the right at this table."""
    if right is Right.FIND:
        return
    if user_id is None or user_id not in table.members | table.former:
        raise Forbidden(_("You are not in this room."))
    if right is not Right.LEAVE:
        table.require_admitted(user_id)
    if right in (Right.HOST, Right.SHUT_OUT):
        table.require_host(user_id)
    if right is Right.SHUT_OUT and not table.mode.may_shut_out(table, user_id):
        raise Forbidden(_("You are only looking after this table, so you cannot decide who may be here."))
    if right is Right.FOUND_A_CLUB and table.members[user_id].dropped_in_at:
        raise Forbidden(_("Only those who have played a match among friends here can make a club of it."))


def may_unseat(table: Table, host_id: int | None, member: Member) -> bool:
    """A host who dropped in cannot take a seat from somebody whose room it is."""
    return table.is_host(host_id) and not (table.members[host_id or 0].dropped_in_at and not member.dropped_in_at)


def room_view(right: Right) -> Callable[[RoomView], Callable[..., HttpResponse]]:
    """Gives the view the table whose code is in the address, if whoever is asking has the right.

    The table is read without its lock. A view that changes it asks `require` again inside `editing`.
    """

    def decorate(view: RoomView) -> Callable[..., HttpResponse]:
        @never_cache
        @wraps(view)
        def with_table(request: HttpRequest, code: str | None = None) -> HttpResponse:
            typed = request.GET.get("code", "") if code is None else code
            if (room := find_room(request, typed)) is None:
                return _no_such_room(request, typed)
            try:
                table = Table.load(room)
                require(table, request.user.pk, right)
                return view(request, table)
            except RoomUnreadable:
                if not room.set_aside_at:
                    # The worker finds the same, and sets the room aside.
                    call_worker(room.pk)
                raise

        return with_table

    return decorate


def _no_such_room(request: HttpRequest, typed: str) -> HttpResponse:
    message = _("No room has that code. Check it with your friend; a room that is left empty closes after a day.")
    context = {"title": _("No such room"), "message": message, "typed": typed[:200]}
    return render(request, "rooms/no_room.html", context, status=404)
