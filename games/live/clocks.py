"""What happens at a table when nobody acts: the deal, the computer's turns, timeouts and absence."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial

from games.models import Ending, Match, Seat, Speed
from games.rules import Action, team_of
from games.rules.cards import is_card

from . import master_fallback, pace, thinking
from .errors import Stale
from .impressions import impressions_at
from .matches import deal_first_round, deal_next_round, end_match, restart_clock
from .moves import act
from .registry import Step, Timer, timers
from .table import Phase, Table
from .thinking import MASTER

STAND_IN = "smart"
"""The level that plays for a person who is away."""


@timers
def match_timers(table: Table) -> Iterator[Timer]:
    match = table.running
    if match is None:
        return
    if match.deserted_at:
        at = match.deserted_at + pace.ABANDONED_AFTER
        yield Timer("abandon", at, lambda: partial(end_match, ending=Ending.ABANDONED), penalty=True)
    if table.halted or table.playing_out:
        return

    if table.phase == Phase.WAITING:
        online = [table.is_online(seat) for seat in table.player_seats if match.salts[seat.number] is None]
        if salts_due := table.mode.salts_due(table, match, online):
            yield Timer("deal", salts_due, lambda: deal_first_round, prompt=True)
    if until := clock_ends(table):
        plan = partial(_plan_timeout, table) if table.turn else lambda: deal_next_round
        yield Timer("timeout", until, plan, penalty=True)
    if (seat := table.turn) and seat.computer_plays:
        yield _move_timer(table, match, seat)
    for seat in table.player_seats if table.room.clock else ():
        member = table.member_at(seat)
        if member and member.offline_since and not seat.held_since:
            at = member.counted_from(max(member.offline_since, match.resumed_at)) + pace.DISCONNECTED_WAIT
            yield Timer(f"hold {seat.number}", at, partial(_plan_hold, seat.number), penalty=True)


def clock_ends(table: Table) -> datetime | None:
    """When the person to move, or the scoreboard, stops being waited for."""
    match = table.running
    if match is None or table.halted or not table.mode.has_clocks:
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


def give_back_seat(table: Table, seat: Seat) -> None:
    """The count of timeouts stays, so that saying "I'm back" is no way to stall for ever."""
    if seat.held_since and table.turn is seat:
        restart_clock(table)
    seat.held_since = None


def resume(table: Table, match: Match) -> None:
    """Start every clock afresh, after a pause or an outage."""
    match.resumed_at = table.now
    match.turn_began_at = max(match.turn_began_at, table.now)


def _move_timer(table: Table, match: Match, seat: Seat) -> Timer:
    pause = pace.thinking(Speed.NORMAL if seat.user_id else table.room.speed)
    if level_for(match, seat) != MASTER:
        return Timer("move", match.turn_began_at + pause, partial(_plan_move, table), prompt=True)
    at = match.turn_began_at + max(pause, thinking.shortest_pause())
    has_choice = table.round and len(table.round.legal) > 1
    prepare = partial(_think_ahead, table) if has_choice else None
    return Timer("move", at, partial(_plan_move, table), prepare, prompt=True)


def level_for(match: Match, seat: Seat) -> str:
    return STAND_IN if seat.user_id else match.levels[team_of(seat.number)]


def _choose(table: Table, late: timedelta) -> tuple[Action, str]:
    """An action, and the level that chose it."""
    match, seat = table.require_match(), table.turn
    assert seat and table.round
    masters = tuple(each.number for each in table.seats if level_for(match, each) == MASTER)
    view = replace(table.round.view(seat.number, match.score, table.deal), masters=masters)
    if seat.number in masters and thinking.master.is_ready:
        view = replace(view, impressions=impressions_at(table))
    return table.mode.choose(match, level_for(match, seat), view, late, own=not seat.user_id)


def _think_ahead(table: Table) -> None:
    action, played_by = _choose(table, late=table.now - table.room.changed_at)
    if played_by == MASTER:
        thinking.store_choice(table.require_match(), action)


def _plan_move(table: Table) -> Step:
    match, seat = table.require_match(), table.turn
    assert seat
    ready = thinking.stored_choice(match) if level_for(match, seat) == MASTER else None
    # The pause is over, so a choice that is not ready is made in haste.
    action, played_by = (ready, MASTER) if ready else _choose(table, late=thinking.HURRIED_AT)
    owner = seat.user_id

    def move(table: Table) -> None:
        if table.seats[seat.number].user_id != owner:
            raise Stale
        if owner is None:
            master_fallback.note_move(table.require_match(), seat.number, played_by, is_card=is_card(action))
        act(table, table.seats[seat.number], action, by_computer=True)

    return move


def _plan_timeout(table: Table) -> Step:
    move = _plan_move(table)

    def time_out(table: Table) -> None:
        seat = table.turn
        assert seat
        seat.timeouts += 1
        if seat.timeouts >= pace.TIMEOUTS_BEFORE_HOLDING:
            hold_seat(table, seat)
        move(table)

    return time_out


def _plan_hold(number: int) -> Step:
    return lambda table: hold_seat(table, table.seats[number])
