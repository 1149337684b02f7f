"""What happens at a table when nobody acts: the deal, the computer's turns, timeouts and absence."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from django.dispatch import receiver

from games.models import Ending, Kind, Match, Seat, Speed

from . import pace
from .editing import Stale
from .matches import deal_first_round, deal_next_round, end_match, restart_clock
from .moves import act
from .registry import Step, Timer, timers
from .signals import table_changed
from .table import Phase, Table
from .thinking import think

STAND_IN = "smart"


@timers
def match_timers(table: Table) -> Iterator[Timer]:
    match = table.running
    if match is None:
        return
    if match.deserted_at:
        at = match.deserted_at + pace.ABANDONED_AFTER
        yield Timer("abandon", at, lambda: partial(end_match, ending=Ending.ABANDONED), penalty=True)
    if table.halted:
        return

    if table.phase == Phase.WAITING and (salts_due := _salts_due(table, match)):
        yield Timer("deal", salts_due, lambda: deal_first_round, prompt=True)
    if until := clock_ends(table):
        plan = partial(_plan_timeout, table) if table.turn else lambda: deal_next_round
        yield Timer("timeout", until, plan, penalty=True)
    if (seat := table.turn) and seat.computer_plays:
        speed = Speed.NORMAL if seat.user_id else table.room.speed
        yield Timer("move", match.turn_began_at + pace.thinking(speed), partial(_plan_move, table), prompt=True)
    for seat in table.people if table.room.clock else ():
        member = table.member_at(seat)
        if member and member.offline_since and not seat.held_since:
            at = member.counted_from(max(member.offline_since, match.resumed_at)) + pace.DISCONNECTED_WAIT
            yield Timer(f"hold {seat.number}", at, partial(_plan_hold, seat.number), penalty=True)


def clock_ends(table: Table) -> datetime | None:
    """When the person to move, or the scoreboard, stops being waited for."""
    match = table.running
    if match is None or table.halted or table.room.kind == Kind.SOLO:
        return None
    if table.phase == Phase.ROUND_OVER:
        return match.turn_began_at + pace.SCOREBOARD_WAIT
    if table.room.clock and table.turn and not table.turn.computer_plays:
        return match.turn_began_at + timedelta(seconds=turn_seconds(table))
    return None


def turn_seconds(table: Table) -> int:
    idle = table.turn and table.turn.timeouts > pace.TIMEOUTS_BEFORE_HOLDING
    return min(table.room.clock, pace.IDLE_CLOCK) if idle else table.room.clock


def hold_seat(table: Table, seat: Seat) -> None:
    """The computer plays for the seat's owner until they say that they are back."""
    seat.held_since = seat.held_since or table.now
    seat.save(update_fields=["held_since"])


def give_back_seat(table: Table, seat: Seat) -> None:
    """The count of timeouts stays, so that saying "I'm back" is no way to stall for ever."""
    if seat.held_since and table.turn is seat:
        restart_clock(table)
    seat.held_since = None
    table.save_later(seat, ["held_since"])


def clear_timeouts(table: Table, seat: Seat) -> None:
    if seat.timeouts:
        seat.timeouts = 0
        table.save_later(seat, ["timeouts"])


def resume(table: Table, match: Match) -> None:
    """Start every clock afresh, after a pause or an outage."""
    match.resumed_at = table.now
    match.turn_began_at = max(match.turn_began_at, table.now)
    match.save(update_fields=["resumed_at", "turn_began_at", "paused_at", "deserted_at"])


@receiver(table_changed)
def pause_while_deserted(table: Table, **kwargs: Any) -> None:
    match = table.running
    if match is None or table.room.kind != Kind.FRIENDS:
        return
    deserted = not any(table.is_online(seat) and not seat.held_since for seat in table.people)
    if deserted and not match.deserted_at:
        match.deserted_at = table.now
        match.save(update_fields=["deserted_at"])
    elif match.deserted_at and not deserted:
        match.deserted_at = None
        resume(table, match)


def _salts_due(table: Table, match: Match) -> datetime | None:
    """A browser's time begins when it is shown the commitment, not while its page is loading."""
    online = [table.is_online(seat) for seat in table.people if match.salts[seat.number] is None]
    if table.room.kind == Kind.SOLO:
        return match.turn_began_at + pace.SOLO_SALT_WAIT if all(online) else None
    due = match.turn_began_at + (pace.SALT_WAIT if any(online) else pace.ABSENT_SALT_WAIT)
    return max(due, match.began_at + pace.ARRIVAL_WAIT) if table.room.kind == Kind.RANKED else due


def _plan_move(table: Table) -> Step:
    match, seat = table.require_match(), table.turn
    assert seat and table.round
    view = table.round.view(seat.number, match.score)
    level = STAND_IN if seat.user_id else match.level
    late = table.now - (table.room.due_at or table.now)
    # The stakes of a bayasi are never risked on a person's behalf.
    action, _level = think(level, view, late=late, may_declare=not seat.user_id)
    owner = seat.user_id

    def move(table: Table) -> None:
        if table.seats[seat.number].user_id != owner:
            raise Stale
        act(table, table.seats[seat.number], action, by_computer=True)

    return move


def _plan_timeout(table: Table) -> Step:
    move = _plan_move(table)

    def time_out(table: Table) -> None:
        seat = table.turn
        assert seat
        seat.timeouts += 1
        seat.save(update_fields=["timeouts"])
        if seat.timeouts >= pace.TIMEOUTS_BEFORE_HOLDING:
            hold_seat(table, seat)
        move(table)
        table.only_a_move = False

    return time_out


def _plan_hold(number: int) -> Step:
    return lambda table: hold_seat(table, table.seats[number])
