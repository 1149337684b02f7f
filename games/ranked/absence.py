"""Counting the time for which a ranked player is away, and telling who has left."""

from collections.abc import Iterator
from datetime import timedelta
from functools import partial

from games.live import pace
from games.live.registry import Step, Timer
from games.live.table import Table
from games.models import Seat
from games.rules import team_of

from .policy import LEAVER_AFTER


def count_absence(table: Table) -> None:
    for seat in table.player_seats if table.running else ():
        absent = _is_absent(table, seat)
        if absent and not seat.absent_since:
            member = table.member_at(seat)
            seat.absent_since = member.counted_from(table.now) if member else table.now
            seat.behind_when_absent = _is_behind(table, seat)
        elif seat.absent_since and not absent:
            seat.absent_seconds += max(0, (table.now - seat.absent_since).total_seconds())
            seat.absent_since = None


def leaver_timers(table: Table) -> Iterator[Timer]:
    """Becoming a leaver changes what one's partner stands to lose, so the table is drawn again at that moment."""
    for seat in table.player_seats if table.running else ():
        if seat.absent_since and (left := LEAVER_AFTER - timedelta(seconds=seat.absent_seconds)) > timedelta():
            plan = partial(_plan_count, seat.number)
            yield Timer(f"leaver {seat.number}", seat.absent_since + left, plan, prompt=True, penalty=True)


def _plan_count(number: int) -> Step:
    def count_so_far(table: Table) -> None:
        seat = table.seats[number]
        seat.absent_since, seat.absent_seconds = table.now, LEAVER_AFTER.total_seconds()

    return count_so_far


def forgive_absence(table: Table, lost: timedelta) -> None:
    for seat in table.player_seats:
        if seat.absent_since and seat.absent_since < table.now:
            seat.absent_since = min(seat.absent_since + lost, table.now)


def mark_leaver(table: Table, seat: Seat) -> None:
    if match := table.running:
        behind = seat.behind_when_absent if seat.absent_since else _is_behind(table, seat)
        match.participants.filter(pk=seat.participant_id or 0).update(left=True, left_behind=behind)


def is_leaver(table: Table, seat: Seat) -> bool:
    """Away for two minutes in all, and still absent."""
    if seat.absent_since is None or not _is_absent(table, seat):
        return False
    return table.now - seat.absent_since + timedelta(seconds=seat.absent_seconds) >= LEAVER_AFTER


def _is_absent(table: Table, seat: Seat) -> bool:
    """Somebody who keeps missing turns is absent until they play, whatever their page says."""
    return bool(seat.held_since) or not table.is_online(seat) or seat.timeouts >= pace.TIMEOUTS_BEFORE_HOLDING


def _is_behind(table: Table, seat: Seat) -> bool:
    """On points, or with those level, on tricks in the round being played."""
    score = table.require_match().score
    taken = table.round.board.taken if table.round and not table.round.board.ending else (0, 0)
    ours = team_of(seat.number)
    return (score[ours], taken[ours]) < (score[1 - ours], taken[1 - ours])
