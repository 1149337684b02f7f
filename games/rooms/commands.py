"""Socket commands for starting and pausing a match, and taking or asking for a seat."""

from django.utils.translation import gettext as _

from courtpiece_site.core.limits import ROOMS_BY_USER
from courtpiece_site.core.refusals import Forbidden, Refused
from games.live.clocks import resume
from games.live.errors import Stale
from games.live.matches import begin_match
from games.live.registry import Command, handles
from games.live.table import Table
from games.room_base import seating
from games.room_base.opening import require_time_for_a_match


def _count_start(command: Command) -> None:
    """A new match costs as much as a new room, and a practice can be over after one card."""
    ROOMS_BY_USER.spend(command.user_id)


@handles("start", before_lock=_count_start)
def start(table: Table, command: Command) -> None:
    if not table.mode.may_start(table, command.user_id):
        raise Forbidden(_("Only the host can do that."))
    if table.running:
        raise Stale
    if not table.player_seats:
        raise Refused(_("At least one person must have a seat."))
    require_time_for_a_match(command.user_id)
    begin_match(table)


@handles("ask")
def ask(table: Table, command: Command) -> None:
    if table.seat_of(command.user_id):
        raise Stale
    seating.ask_for_seat(table, table.members[command.user_id])


@handles("sit")
def sit(table: Table, command: Command) -> None:
    seating.sit_down(table, table.members[command.user_id], table.seats[command.number(0, below=4)])


@handles("pause")
def pause(table: Table, command: Command) -> None:
    table.require_seat(command.user_id)
    if not table.mode.can_pause:
        raise Forbidden(_("Only a table of friends can pause."))
    table.require_match().paused_at = table.now


@handles("unpause")
def unpause(table: Table, command: Command) -> None:
    table.require_seat(command.user_id)
    if not (match := table.require_match()).paused_at:
        raise Stale
    match.paused_at = None
    resume(table, match)
