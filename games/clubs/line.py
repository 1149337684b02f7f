"""Taking turns at a club's table, when more than four have come."""

from datetime import timedelta

from django.utils.translation import gettext as _

from courtpiece_site.core.refusals import Refused
from games.display.drawing import draw, isolated, joined
from games.live.errors import BadMessage, Stale
from games.live.matches import hand_seat_to
from games.live.registry import Command, handles
from games.live.table import Phase, Table
from games.models import Member, Seat
from games.notices.sending import notify
from games.room_base import seating
from games.room_base.access import Right, require
from games.rules import team_of

from . import news

GONE_HOME_AFTER = timedelta(minutes=10)
"""Between matches, somebody who has been away this long gives up their seat to whoever comes."""
MOST_AT_ONCE = 2


def has_gone_home(table: Table, member: Member) -> bool:
    return bool(member.offline_since and member.offline_since < table.now - GONE_HOME_AFTER)


def waiting(table: Table) -> list[Member]:
    """The next to play comes first."""
    in_line = [member for member in table.members.values() if member.wants_seat and not has_gone_home(table, member)]
    return sorted(in_line, key=lambda member: (member.place_since or table.now, member.pk))


def fill_free_seats(table: Table) -> None:
    """The next in line who is there takes a seat that comes free. One whom the host has unseated waits for the host."""
    for member in waiting(table):
        if member.online and not member.unseated and (free := seating.free_seats(table, member.user_id)):
            _seat(table, member, free[0])


def _seat(table: Table, member: Member, seat: Seat) -> None:
    seating.seat_member(table, member, seat)
    notify(member.user_id, news.YourTurnToPlay(table.room))


@handles("swap-in")
def swap_in(table: Table, command: Command) -> None:
    """After a match: "losers" or "longest" says who makes way. They go to the back of the line."""
    require(table, command.user_id, Right.HOST)
    if command.words not in (("losers",), ("longest",)):
        raise BadMessage
    if not (table.room.club_id and table.match and table.phase == Phase.MATCH_OVER):
        raise Stale
    if not (coming := waiting(table)[:MOST_AT_ONCE]):
        raise Refused(_("Nobody is waiting for a seat."))
    seats = sorted(
        table.player_seats, key=lambda seat: table.members[seat.user_id or 0].place_since or table.room.created_at
    )
    if command.words == ("losers",):
        seats = [seat for seat in seats if team_of(seat.number) != table.match.winner]
    seating.to_lobby(table)
    for member, seat in zip(coming, seats, strict=False):
        going = table.members[seat.user_id or 0]
        hand_seat_to(table, seat, None)
        _seat(table, member, seat)
        seating.ask_for_seat(table, going)
        going.unseated = False
        notify(going.user_id, news.SittingOut(table.room))


@handles("just-watch")
def just_watch(table: Table, command: Command) -> None:
    table.members[command.user_id].wants_seat = False


def draw_line(table: Table, viewer: Member) -> str:
    if not (in_line := waiting(table)):
        return ""
    names = joined((isolated(table.person(member.user_id).name) for member in in_line), _(", "))
    place = in_line.index(viewer) + 1 if viewer in in_line else 0
    return draw("clubs/line.html", names=names, place=place, club_id=table.room.club_id)


def draw_choices(table: Table, viewer: Member) -> str:
    """Among the buttons that follow a match."""
    if not (table.match and table.is_host(viewer.user_id) and waiting(table)):
        return ""
    return draw("clubs/swap_in.html", has_losers=table.match.winner is not None, club_id=table.room.club_id)
