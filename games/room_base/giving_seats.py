"""“Give my seat to…”: a player hands their seat to a watcher. In mid-round it is promised, and passes at the end."""

from collections.abc import Iterator
from functools import partial

from django.utils.translation import gettext as _

from courtpiece_site.core.refusals import Forbidden, Refused
from games.display.drawing import draw, isolated
from games.live.edit import Change
from games.live.errors import Stale
from games.live.matches import hand_seat_to
from games.live.publishing import once_per_table
from games.live.registry import AT_ONCE, Command, Timer, handles, part, timers
from games.live.table import Phase, Table
from games.models import Member, Seat
from games.notices.sending import notify

from . import news
from .seating import notify_others

SeatsHeld = list[tuple[int | None, int]]
"""(user id, seat) for everybody who has played in the running match."""


def _seats_held(table: Table) -> SeatsHeld:
    return list(table.running.participants.values_list("user", "seat")) if table.running else []


_seats_held_once = once_per_table(_seats_held)


def _may_take(table: Table, member: Member, seat: Seat, held: SeatsHeld) -> bool:
    """A watcher who is here and has seen no other hand of this match. Some can be seated only by the host."""
    if not (member.online and table.admits(member.user_id)) or table.seat_of(member.user_id):
        return False
    if any(other.promised_to_id == member.pk for other in table.seats if other is not seat):
        return False
    needs_the_host = table.mode.has_host and (member.unseated or table.room.locked or table.room.locked_by_staff)
    if needs_the_host and not (table.is_host(seat.user_id) or table.is_host(member.user_id)):
        return False
    return all(number == seat.number for user_id, number in held if user_id == member.user_id)


def _between_rounds(table: Table) -> bool:
    return table.running is None or table.phase == Phase.ROUND_OVER


def _promised(table: Table, seat: Seat) -> Member | None:
    return next((member for member in table.members.values() if member.pk == seat.promised_to_id), None)


@handles("give-seat")
def give_seat(table: Table, command: Command) -> None:
    if not table.mode.can_give_seat:
        raise Forbidden(_("Seats cannot be given away at this table."))
    seat = table.require_seat(command.user_id)
    member = table.members.get(command.number(0))
    if _promised(table, seat):
        raise Stale
    if member is None or not _may_take(table, member, seat, _seats_held(table)):
        raise Refused(_("That seat is not free for them."))
    if _between_rounds(table):
        _hand_over(table, seat, member)
    else:
        seat.promised_to_id = member.pk


@handles("keep-seat")
def keep_seat(table: Table, command: Command) -> None:
    """Either of the two may call it off."""
    for seat in table.player_seats:
        member = _promised(table, seat)
        both = {seat.user_id, member.user_id if member else None}
        if seat.promised_to_id and command.user_id in both:
            seat.promised_to_id = None
            for other in filter(None, both - {command.user_id}):
                notify(other, news.SeatNotPassed(table.room))
            return
    raise Stale


@timers
def promises_due(table: Table) -> Iterator[Timer]:
    for seat in table.seats:
        if seat.promised_to_id and _between_rounds(table):
            yield Timer(f"give seat {seat.number}", AT_ONCE, partial(partial, _keep_promise, number=seat.number))


def _keep_promise(table: Table, number: int) -> None:
    seat = table.seats[number]
    member, seat.promised_to_id = _promised(table, seat), None
    if member and seat.user_id and _may_take(table, member, seat, _seats_held(table)):
        _hand_over(table, seat, member)
        return
    for user_id in filter(None, (seat.user_id, member.user_id if member else None)):
        notify(user_id, news.SeatNotPassed(table.room))


def _hand_over(table: Table, seat: Seat, member: Member) -> None:
    giver = table.member_at(seat)
    assert giver
    hand_seat_to(table, seat, member.user_id)
    member.wants_seat, member.unseated, member.place_since = False, False, table.now
    giver.unseated = False
    # The giver stays in the room even if it allows no watchers.
    giver.unseated = not table.admits(giver.user_id)
    notify_others(table, member.user_id, news.SeatPassed(table.room, table.person(member.user_id).name))
    notify(member.user_id, news.SeatReceived(table.room, table.person(giver.user_id).name))


@part("giving", "promise", on=Change.ROUND)
def giving_part(table: Table, viewer: Member) -> dict[str, str]:
    if not table.mode.can_give_seat:
        return {}
    return {"giving": _choices(table, viewer), "promise": _promise(table, viewer)}


def _choices(table: Table, viewer: Member) -> str:
    seat, watchers = table.seat_of(viewer.user_id), table.watchers
    if seat is None or not watchers or _promised(table, seat):
        return ""
    takers = [member.user_id for member in watchers if _may_take(table, member, seat, _seats_held_once(table))]
    names = tuple((user_id, table.person(user_id).name) for user_id in takers)
    return draw("rooms/give_seat.html", watchers=names) if names else ""


def _promise(table: Table, viewer: Member) -> str:
    for seat in table.player_seats:
        if seat.user_id and seat.promised_to_id and (member := _promised(table, seat)):
            giving = viewer.user_id == seat.user_id
            if giving or viewer.user_id == member.user_id:
                name = isolated(table.person(member.user_id if giving else seat.user_id).name)
                return draw("rooms/promised_seat.html", giving=giving, name=name)
    return ""
