"""Socket commands that only a room's host may give."""

from collections.abc import Callable
from functools import wraps

from django.utils.translation import gettext as _

from courtpiece_site.core.refusals import Forbidden, Refused
from games.live.clocks import hold_seat
from games.live.matches import end_match
from games.live.registry import Command, Handler, handles
from games.live.table import Table
from games.models import Ending, Member
from games.notices.sending import notify
from games.room_base import news, seating
from games.room_base.access import Right, may_unseat, require


def from_the_host(name: str, right: Right = Right.HOST) -> Callable[[Handler], Handler]:
    def register(handler: Handler) -> Handler:
        @wraps(handler)
        def checked(table: Table, command: Command) -> None:
            require(table, command.user_id, right)
            handler(table, command)

        return handles(name)(checked)

    return register


def _member(table: Table, command: Command) -> Member:
    member = table.members.get(command.number(0))
    if member is None or member.removed:
        raise Refused(_("They are no longer in the room."))
    return member


def _switch(table: Table, command: Command, *, guarded: bool) -> bool:
    """On or off. Any host may put it back, but only one who may shut people out can set it to `guarded`."""
    if (value := bool(command.number(0, below=2))) == guarded:
        require(table, command.user_id, Right.SHUT_OUT)
    return value


@from_the_host("lobby")
def lobby(table: Table, command: Command) -> None:
    seating.to_lobby(table)


@from_the_host("end")
def end(table: Table, command: Command) -> None:
    end_match(table, Ending.ABANDONED)


@from_the_host("swap")
def swap(table: Table, command: Command) -> None:
    seating.to_lobby(table)
    first, second = (table.seats[command.number(place, below=4)] for place in (0, 1))
    seating.swap(table, first, second)
    for moved in (first, second):
        if first is not second and moved.user_id and moved.user_id != command.user_id:
            notify(moved.user_id, news.Moved(table.room))


@from_the_host("seat")
def seat(table: Table, command: Command) -> None:
    member, seat = _member(table, command), table.seats[command.number(1, below=4)]
    if sitter := table.member_at(seat):
        _require_say_over(table, command, sitter)
    seating.seat_member(table, member, seat)


@from_the_host("free")
def free(table: Table, command: Command) -> None:
    """The player stays in the room, and the seat becomes the computer's."""
    _require_say_over(table, command, member := _member(table, command))
    seating.unseat(table, table.require_seat(member.user_id))


def _require_say_over(table: Table, command: Command, member: Member) -> None:
    if not may_unseat(table, command.user_id, member):
        raise Forbidden(_("You are only looking after this table, so you cannot decide who may be here."))


@from_the_host("hold")
def hold(table: Table, command: Command) -> None:
    table.require_match()
    hold_seat(table, table.require_seat(_member(table, command).user_id))


@from_the_host("remove", Right.SHUT_OUT)
def remove(table: Table, command: Command) -> None:
    if (member := _member(table, command)).user_id == command.user_id:
        raise Refused(_("To go, choose “Leave the room” in the menu."))
    seating.remove(table, member)


@from_the_host("decline")
def decline(table: Table, command: Command) -> None:
    if (member := _member(table, command)).wants_seat:
        member.wants_seat = False
        notify(member.user_id, news.SeatDeclined(table.room))


@from_the_host("lock")
def lock(table: Table, command: Command) -> None:
    table.room.locked = _switch(table, command, guarded=True)


@from_the_host("listed")
def listed(table: Table, command: Command) -> None:
    if not table.mode.can_open_to_anyone:
        raise Refused(_("This table cannot be opened to anyone."))
    before, table.room.listed = table.room.listed, _switch(table, command, guarded=True)
    table.room.was_listed |= before or table.room.listed
    if table.room.listed != before:
        seating.notify_others(table, command.user_id, (news.FriendsOnly if before else news.OpenedToAnyone)(table.room))


@from_the_host("watchers")
def watchers(table: Table, command: Command) -> None:
    watching = [member.user_id for member in table.watchers if table.admits(member.user_id)]
    table.room.watchers_allowed = _switch(table, command, guarded=False)
    for user_id in watching:
        if not table.admits(user_id):
            notify(user_id, news.WatchersStopped(table.room))
