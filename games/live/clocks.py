"""What happens at a table when nobody acts: the deal, the computer's turns, timeouts and absence."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from django.dispatch import receiver

from games.models import Ending, Kind, Match, Seat, Speed

from . import pace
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
        yield Timer(at, lambda: partial(end_match, ending=Ending.ABANDONED), penalty=True)
    if table.halted:
        return

    if table.phase == Phase.WAITING and (salts_due := _salts_due(table, match)):
        yield Timer(salts_due, lambda: deal_first_round, prompt=True)
    if until := clock_ends(table):
        plan = partial(_plan_timeout, table) if table.turn else lambda: deal_next_round
        yield Timer(until, plan, penalty=True)
    if (seat := table.turn) and seat.computer_plays:
        speed = Speed.NORMAL if seat.user_id else table.room.speed
        yield Timer(match.turn_began_at + pace.thinking(speed), partial(_plan_move, table), prompt=True)
    for seat in table.people if table.room.clock else ():
        member = table.member_at(seat)
        if member and member.offline_since and not seat.held_since:
            at = max(member.offline_since, match.resumed_at) + pace.DISCONNECTED_WAIT
            yield Timer(at, partial(_plan_hold, seat), penalty=True)


def clock_ends(table: Table) -> datetime | None:
    """When the person to move, or the scoreboard, stops being waited for."""
    match = table.running
    if match is None or table.halted or table.room.kind == Kind.SOLO:
        return None
    if table.phase == Phase.ROUND_OVER:
        return match.turn_began_at + pace.SCOREBOARD_WAIT
    if table.room.clock and table.turn and not table.turn.computer_plays:
        return match.turn_began_at + timedelta(seconds=table.room.clock)
    return None


def hold_seat(table: Table, seat: Seat) -> None:
    """The computer plays for the seat's owner until they say that they are back."""
    seat.held_since = seat.held_since or table.now
    seat.save(update_fields=["held_since"])


def give_back_seat(table: Table, seat: Seat) -> None:
    if seat.held_since and table.turn is seat:
        restart_clock(table)
    seat.held_since, seat.timeouts = None, 0
    table.save_later(seat, ["held_since", "timeouts"])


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
    """A browser's two seconds begin when it is shown the commitment, not while its page is loading."""
    on_their_way = any(match.salts[seat.number] is None and not table.is_online(seat) for seat in table.people)
    if on_their_way and table.room.kind == Kind.SOLO:
        return None
    if on_their_way and table.room.kind == Kind.RANKED:
        return match.began_at + pace.ARRIVAL_WAIT
    return match.turn_began_at + pace.SALT_WAIT


def _plan_move(table: Table) -> Step:
    match, seat = table.require_match(), table.turn
    assert seat and table.round
    view = table.round.view(seat.number, match.score)
    level = STAND_IN if seat.user_id else match.level
    late = table.now - (table.room.due_at or table.now)
    # The stakes of a bayasi are never risked on a person's behalf.
    action, _level = think(level, view, late=late, may_declare=not seat.user_id)
    return partial(act, seat=seat, action=action, by_computer=True)


def _plan_timeout(table: Table) -> Step:
    seat, move = table.turn, _plan_move(table)
    assert seat

    def time_out(table: Table) -> None:
        seat.timeouts += 1
        seat.save(update_fields=["timeouts"])
        if seat.timeouts >= pace.TIMEOUTS_BEFORE_HOLDING:
            hold_seat(table, seat)
        move(table)
        table.only_a_move = False

    return time_out


def _plan_hold(seat: Seat) -> Step:
    return partial(hold_seat, seat=seat)
