"""Socket commands of solo games and friends' rooms."""

from collections.abc import Callable, Iterator
from datetime import timedelta
from functools import wraps
from typing import Any

from django.dispatch import receiver
from django.utils.translation import gettext as _

from courtpiece_site.refusals import Forbidden, Refused
from games.live.clocks import hold_seat, resume
from games.live.editing import Stale
from games.live.matches import begin_match, end_match
from games.live.registry import Command, Order, Timer, command, timers
from games.live.signals import match_ended
from games.live.table import Table
from games.models import Ending, Kind, Member
from games.notices.sending import tell_member
from games.rules import team_of

from . import seating
from .opening import require_time_for_a_match

HOST_AWAY = timedelta(minutes=5)


def host_command(name: str) -> Callable[[Command], Command]:
    def register(function: Command) -> Command:
        @wraps(function)
        def checked(table: Table, order: Order) -> None:
            require_host(table, order.user_id)
            function(table, order)

        return command(name)(checked)

    return register


def require_host(table: Table, user_id: int | None) -> None:
    if not table.is_host(user_id):
        raise Forbidden(_("Only the host can do that."))


def to_lobby(table: Table) -> None:
    if table.running:
        raise Refused(_("That has to wait until the match is over."))
    table.room.match = table.match = table.round = None


def _member(table: Table, order: Order) -> Member:
    member = table.members.get(order.number(0))
    if member is None or member.removed:
        raise Refused(_("They are no longer in the room."))
    return member


@command("start")
def start(table: Table, order: Order) -> None:
    if table.room.kind != Kind.SOLO:
        require_host(table, order.user_id)
    if table.running:
        raise Stale
    if not table.people:
        raise Refused(_("At least one person must have a seat."))
    require_time_for_a_match(order.user_id)
    begin_match(table)


@host_command("lobby")
def lobby(table: Table, order: Order) -> None:
    to_lobby(table)


@host_command("end")
def end(table: Table, order: Order) -> None:
    end_match(table, Ending.ABANDONED)


@host_command("swap")
def swap(table: Table, order: Order) -> None:
    to_lobby(table)
    first, second = (table.seats[order.number(place, below=4)] for place in (0, 1))
    seating.swap(table, first, second)
    for moved in (first, second):
        if first is not second and moved.user_id and moved.user_id != order.user_id:
            tell_member(table, moved.user_id, "moved")


@host_command("seat")
def seat(table: Table, order: Order) -> None:
    seating.seat_member(table, _member(table, order), table.seats[order.number(1, below=4)])


@host_command("free")
def free(table: Table, order: Order) -> None:
    """The player stays in the room, and the seat becomes the computer's."""
    seating.unseat(table, table.require_seat(_member(table, order).user_id))


@host_command("hold")
def hold(table: Table, order: Order) -> None:
    table.require_match()
    hold_seat(table, table.require_seat(_member(table, order).user_id))


@host_command("remove")
def remove(table: Table, order: Order) -> None:
    if (member := _member(table, order)).user_id == order.user_id:
        raise Refused(_("To go, choose “Leave the room” in the menu."))
    seating.remove(table, member)


@host_command("decline")
def decline(table: Table, order: Order) -> None:
    if (member := _member(table, order)).wants_seat:
        seating.set_asking(member, False)
        tell_member(table, member.user_id, "declined")


@host_command("lock")
def lock(table: Table, order: Order) -> None:
    table.room.locked = bool(order.number(0, below=2))


@host_command("watchers")
def watchers(table: Table, order: Order) -> None:
    watching = [member.user_id for member in table.watchers if table.admits(member.user_id)]
    table.room.watchers_allowed = bool(order.number(0, below=2))
    for user_id in watching:
        if not table.admits(user_id):
            tell_member(table, user_id, "watchers_stopped")


@command("ask")
def ask(table: Table, order: Order) -> None:
    if table.seat_of(order.user_id):
        raise Stale
    seating.ask_for_seat(table, table.members[order.user_id])


@command("pause")
def pause(table: Table, order: Order) -> None:
    table.require_seat(order.user_id)
    if table.room.kind != Kind.FRIENDS:
        raise Forbidden(_("Only a table of friends can pause."))
    match = table.require_match()
    match.paused_at = table.now
    match.save(update_fields=["paused_at"])


@command("unpause")
def unpause(table: Table, order: Order) -> None:
    table.require_seat(order.user_id)
    if not (match := table.require_match()).paused_at:
        raise Stale
    match.paused_at = None
    resume(table, match)


@timers
def pass_hosting_on(table: Table) -> Iterator[Timer]:
    host = table.members.get(table.room.host_id or 0)
    if table.room.kind == Kind.FRIENDS and host and host.offline_since:
        heir = seating.next_host(table)
        if heir and heir.online and (table.seat_of(heir.user_id) or not table.people):
            yield Timer("pass hosting on", host.offline_since + HOST_AWAY, lambda: _replace_host, penalty=True)


def _replace_host(table: Table) -> None:
    assert table.room.host_id
    tell_member(table, table.room.host_id, "host_passed")
    seating.pass_hosting_on(table)


@receiver(match_ended)
def keep_tally(table: Table, **kwargs: Any) -> None:
    for seat in table.people:
        if table.match and team_of(seat.number) == table.match.winner and (member := table.member_at(seat)):
            member.wins += 1
            member.save(update_fields=["wins"])
