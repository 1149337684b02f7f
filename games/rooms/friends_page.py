"""What a friends' room adds to the table's page: lobby, menu, requests for a seat, and rematch."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.translation import ngettext

from games.display.drawing import draw, isolated, joined, sentence
from games.display.rules_text import describe, rules_title
from games.display.scene import Player
from games.display.wording import gettext as _
from games.live.scenes import player_at
from games.live.table import Table
from games.models import Member, Seat
from games.room_base.access import may_unseat
from games.room_base.seating import free_seats, may_sit_down, next_host
from games.room_base.setup import Setup

Choice = tuple[str, str]
"""A socket command, and the label of its button."""


@dataclass(frozen=True)
class Sitter:
    player: Player
    seat: int | None
    ours: bool
    notes: tuple[str, ...]
    choices: tuple[Choice, ...]
    free: bool = False
    """Nobody has the seat, and the computer has not begun to play it."""


def menu(table: Table, viewer: Member) -> str:
    running = table.running
    return draw(
        "rooms/menu.html",
        running=bool(running),
        may_pause=bool(table.seat_of(viewer.user_id) and running and not running.paused_at),
        leave_label=_("Leave the room"),
        leave_warning=_leave_warning(table, viewer),
        **_powers(table, viewer) | (seating_of(table, viewer.user_id) if table.match else {}),
    )


def lobby(table: Table, viewer: Member) -> str:
    if table.match:
        return ""
    setup = Setup.of_room(table.room)
    return draw(
        "rooms/lobby.html",
        code=table.room.code,
        host=isolated(host_name(table)),
        summary=setup.summary(),
        title=rules_title(setup.rules, str(table.mode.match_columns(table).get("rules_name", ""))),
        lines=describe(setup.rules),
        clock=setup.clock,
        may_sit=may_sit_down(table, viewer),
        **_powers(table, viewer) | seating_of(table, viewer.user_id),
    )


def requests(table: Table, viewer: Member) -> str:
    return requests_from(table, viewer, table.watchers)


def requests_from(table: Table, viewer: Member, among: Iterable[Member]) -> str:
    return draw(
        "rooms/asks.html",
        asks=_asks(table, among) if table.is_host(viewer.user_id) and table.match else (),
        paused=bool(table.running and table.running.paused_at),
        seated=bool(table.seat_of(viewer.user_id)),
    )


def rematch(table: Table, viewer: Member) -> str:
    def line(member: Member) -> str:
        words = _("%(name)s %(wins)s (%(draws)s drawn)") if member.draws else "%(name)s %(wins)s"
        return sentence(words, name=isolated(table.person(member.user_id).name), wins=member.wins, draws=member.draws)

    tally = joined((line(member) for seat in table.player_seats if (member := table.member_at(seat))), " · ")
    return draw("rooms/again.html", hosting=table.is_host(viewer.user_id), host=isolated(host_name(table)), tally=tally)


def rematch_or_club(table: Table, viewer: Member) -> str:
    founds = len(table.player_seats) > 1 and table.seat_of(viewer.user_id) and not viewer.dropped_in_at
    return rematch(table, viewer) + (draw("clubs/found.html", code=table.room.code) if founds else "")


def seating_of(table: Table, viewer_id: int | None) -> dict[str, object]:
    """For `rooms/seating.html` and `rooms/seat_plan.html`."""
    may_remove = _may_shut_out(table, viewer_id)
    sitters = [_seated(table, seat, viewer_id, may_remove) for seat in table.seats]
    present = [m for m in table.watchers if m.online or m.wants_seat or table.is_host(m.user_id)]
    return {
        "clockwise": table.rules.clockwise,
        "full": len(table.player_seats) == len(sitters),
        "teams": ((sitters[0], sitters[2]), (sitters[1], sitters[3])),
        "watchers": tuple(_watcher(table, member, viewer_id, may_remove) for member in present) if viewer_id else (),
    }


def host_name(table: Table) -> str:
    host = table.members.get(table.room.host_id or 0)
    return table.person(host.user_id).name if host else _("The host")


def _powers(table: Table, viewer: Member) -> dict[str, object]:
    hosting = table.is_host(viewer.user_id)
    return {
        "hosting": hosting,
        "may_shut_out": _may_shut_out(table, viewer.user_id),
        "may_ask": not (table.seat_of(viewer.user_id) or hosting or viewer.wants_seat),
        "locked": table.room.locked,
        "watchers_allowed": table.room.watchers_allowed,
        "listed": table.room.listed if table.mode.can_open_to_anyone else None,
    }


def _may_shut_out(table: Table, user_id: int | None) -> bool:
    return bool(user_id and table.is_host(user_id) and table.mode.may_shut_out(table, user_id))


def _leave_warning(table: Table, viewer: Member) -> str:
    seated = bool(table.seat_of(viewer.user_id))
    if table.is_host(viewer.user_id) and next_host(table) is None:
        return _("You are the last one here, so the room will close.")
    if table.room.locked or table.room.locked_by_staff:
        way_back = _("The room is locked, so you cannot come back until it is unlocked.")
    else:
        way_back = _("The link will let you in again.") if table.room.watchers_allowed and not seated else ""
    return f"{_('The computer will take your seat.') if seated else ''} {way_back}".strip() or _(
        "You can come back by the link while a seat is free."
    )


def _asks(table: Table, among: Iterable[Member]) -> tuple[tuple[int, str, tuple[Choice, ...]], ...]:
    asking = [member for member in among if member.wants_seat][:2]
    return tuple((m.user_id, isolated(table.person(m.user_id).name), _seat_offers(table, m)) for m in asking)


def _seat_offers(table: Table, member: Member) -> tuple[Choice, ...]:
    seats = free_seats(table, member.user_id) if table.running else table.seats
    return tuple(
        (
            f"seat {member.user_id} {seat.number}",
            _label(table, seat, _("Seat in place of %(name)s"), _("Give seat %(number)s")),
        )
        for seat in seats
    )


def _label(table: Table, seat: Seat, if_taken: str, if_free: str) -> str:
    if seat.user_id or table.running:
        return sentence(if_taken, name=isolated(player_at(table, seat).name))
    return sentence(if_free, number=seat.number + 1)


def _seated(table: Table, seat: Seat, viewer_id: int | None, may_remove: bool) -> Sitter:
    player, member = player_at(table, seat), table.member_at(seat)
    choices: list[Choice] = []
    if table.is_host(viewer_id) and member and table.match is None:
        choices += [
            (
                f"swap {seat.number} {other.number}",
                _label(table, other, _("Swap with %(name)s"), _("Move to seat %(number)s")),
            )
            for other in table.seats
            if other is not seat
        ]
    if table.is_host(viewer_id) and member:
        others = member.user_id != viewer_id
        if table.running and others and not seat.held_since:
            choices.append((f"hold {member.user_id}", _("Let the computer play until they are back")))
        if (others or not table.running) and may_unseat(table, viewer_id, member):
            choices.append((f"free {member.user_id}", _("Free this seat")))
        if others and may_remove:
            choices.append((f"remove {member.user_id}", _("Remove from the room")))
    notes = _notes(table, member, viewer_id) if member else (_("Computer"), player.level_name)
    return Sitter(player, seat.number, seat.number % 2 == 0, notes, tuple(choices), free=not (member or table.running))


def _watcher(table: Table, member: Member, viewer_id: int | None, may_remove: bool) -> Sitter:
    choices: tuple[Choice, ...] = ()
    if table.is_host(viewer_id):
        choices = _seat_offers(table, member)
        if member.user_id != viewer_id and may_remove:
            choices += ((f"remove {member.user_id}", _("Remove from the room")),)
    return Sitter(table.person(member.user_id), None, False, _notes(table, member, viewer_id), choices)


def _notes(table: Table, member: Member, viewer_id: int | None) -> tuple[str, ...]:
    wins = ngettext("%(count)d match won", "%(count)d matches won", member.wins) % {"count": member.wins}
    notes = (
        (member.user_id == viewer_id, _("You")),
        (table.is_host(member.user_id), _("Host")),
        (member.wants_seat, _("Waiting for a seat")),
        (not member.online and not member.wants_seat and member.user_id != viewer_id, _("Offline")),
        (member.wins > 0, wins),
        (member.draws > 0, _("%(draws)s drawn") % {"draws": member.draws}),
    )
    return tuple(note for applies, note in notes if applies)
