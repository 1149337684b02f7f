"""While Master is not ready, Smart plays in its place. The table says so, and the match is stored as it was played."""

from datetime import datetime, timedelta

from games.display.drawing import draw
from games.models import Heartbeat, Match, Member, Trick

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
    """For a match that is beginning. From the computer's first move on, the worker that makes it knows better."""
    if table.room.level != MASTER or len(table.player_seats) == len(table.seats):
        return False
    return not Heartbeat.objects.filter(name=READY_HEARTBEAT, at__gt=table.now - 5 * TOLD_EVERY).exists()


def note_move(match: Match, played_by: str, *, is_card: bool) -> None:
    match.standing_in = played_by != match.level
    match.cards_stood_in += match.standing_in and is_card


def level_playing(match: Match) -> str:
    return FALLBACK if match.standing_in else match.level


def settle_level(match: Match) -> None:
    """An ended match has the level that played most of the computer's cards, and is rated against that."""
    if match.cards_stood_in:
        computers = set(match.participants.filter(is_computer=True).values_list("pk", flat=True))
        tricks = Trick.objects.filter(round__match=match).values_list("plays", flat=True)
        cards = sum(play["participant"] in computers for plays in tricks for play in plays)
        match.standing_in = 2 * match.cards_stood_in >= cards
    match.level, match.standing_in = level_playing(match), False


@part("fallback")
def notice(table: Table, viewer: Member) -> dict[str, str]:
    return {"fallback": draw("live/master_fallback.html") if table.running and table.running.standing_in else ""}
