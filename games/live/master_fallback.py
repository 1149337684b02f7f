"""While Master is not ready, Smart plays in its place. The table says so, and the match is stored as it was played."""

from datetime import datetime, timedelta

from games.display.drawing import draw
from games.models import Heartbeat, Match, Member, Trick
from games.rules import team_of

from . import thinking
from .registry import part, sweep
from .table import Table
from .thinking import FALLBACK, MASTER

READY_HEARTBEAT = "Master is ready"
TOLD_EVERY = timedelta(seconds=3)


@sweep(every=TOLD_EVERY)
def tell_web_processes(now: datetime) -> None:
    if thinking.master.is_ready:
        Heartbeat.beat(READY_HEARTBEAT, now)


def needed_at_first(table: Table) -> bool:
    """When a match begins or its levels change. From Master's next move on, the worker that makes it knows better."""
    levels = table.running.levels if table.running else table.room.levels
    if not any(levels[team_of(seat.number)] == MASTER for seat in table.seats if not seat.user_id):
        return False
    return not Heartbeat.objects.filter(name=READY_HEARTBEAT, at__gt=table.now - 5 * TOLD_EVERY).exists()


def note_move(match: Match, seat: int, played_by: str, *, is_card: bool) -> None:
    if match.levels[team_of(seat)] != MASTER:
        return
    match.standing_in = played_by != MASTER
    match.cards_stood_in += match.standing_in and is_card


def level_playing(match: Match, seat: int) -> str:
    return _as_played(match, match.levels[team_of(seat)])


def _as_played(match: Match, level: str) -> str:
    return FALLBACK if match.standing_in and level == MASTER else level


def settle_level(match: Match) -> None:
    """An ended match has the level that played most of the computer's cards, and is rated against that."""
    if match.cards_stood_in:
        match.standing_in = 2 * match.cards_stood_in >= _cards_meant_for_master(match)
    if match.level_changes:
        match.level_changes = [[seq, *(_as_played(match, each) for each in two)] for seq, *two in match.level_changes]
    match.level, match.standing_in = _as_played(match, match.level), False


def _cards_meant_for_master(match: Match) -> int:
    computers = set(match.participants.filter(is_computer=True).values_list("pk", flat=True))
    # The last round's latest actions are not saved yet.
    rounds = {row.pk: row for row in (*match.rounds.all(), match.current_round) if row}
    seqs = {
        (row.pk, action): seq
        for row in rounds.values()
        for seq, action in enumerate(row.actions.split(), row.opening_seq)
    }
    return sum(
        match.levels_at(seqs[round_id, play["card"]])[team_of(play["seat"])] == MASTER
        for round_id, plays in Trick.objects.filter(round__match=match).values_list("round", "plays")
        for play in plays
        if play["participant"] in computers and play["by"] != "claim"
    )


@part("fallback")
def notice(table: Table, viewer: Member) -> dict[str, str]:
    return {"fallback": draw("live/master_fallback.html") if table.running and table.running.standing_in else ""}
