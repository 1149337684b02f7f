"""“Finish this round for me”: Smart plays the person's cards, and the computers play their own without pausing."""

from collections.abc import Iterator
from functools import partial

from django.utils.translation import gettext as _

from courtpiece_site.core.refusals import Forbidden
from games.display.drawing import draw
from games.models import Member, PlayedOut, Round
from games.rules import Action
from games.rules.cards import is_card
from games.rules.claims import claim

from . import master_fallback, thinking
from .clocks import level_for
from .edit import Change
from .errors import Stale
from .moves import act
from .registry import AT_ONCE, Command, Step, Timer, handles, part, timers
from .table import Phase, Table


def _round_in_play(table: Table) -> Round | None:
    """None until the trump is called, and wherever a round cannot be finished for a player."""
    if table.mode.can_finish_round and table.match and table.phase == Phase.PLAYING:
        return table.match.current_round
    return None


@part("finish", on=Change.MOVE | Change.ROUND)
def finish_part(table: Table, viewer: Member) -> dict[str, str]:
    row = _round_in_play(table)
    offered = row and not row.played_out and table.seat_of(viewer.user_id)
    return {"finish": draw("live/finish.html", round=row.number) if row and offered else ""}


@handles("finish")
def ask(table: Table, command: Command) -> None:
    """It names a round and not a position, since the computers go on playing while the menu is open."""
    seat = table.require_seat(command.user_id)
    if not table.mode.can_finish_round:
        raise Forbidden(_("At this table you play your own cards to the end."))
    row = _round_in_play(table)
    if row is None or row.played_out or (row.match_id, row.number) != (command.text("match"), command.number(0)):
        raise Stale
    row.mark_played_out(PlayedOut.FINISHED, seat.number)


@timers
def finish_timer(table: Table) -> Iterator[Timer]:
    if table.playing_out == PlayedOut.FINISHED and not table.halted:
        yield Timer("finish", AT_ONCE, partial(_plan, table))


def _plan(table: Table) -> Step:
    match, round = table.require_match(), table.round
    assert round
    moves: list[tuple[Action, str]] = []
    while (number := round.board.turn) is not None:
        seat, view = table.seats[number], round.view(number, match.score, table.deal)
        level = level_for(match, seat)
        # Smart can overlook a sure win, which the player could have claimed.
        if seat.user_id and (sure := claim(view)):
            moves.append((sure[0], level))
        else:
            moves.append(table.mode.choose(match, level, view, thinking.HURRIED_AT, own=not seat.user_id))
        round = round.after(moves[-1][0])
    return partial(_play, moves=moves)


def _play(table: Table, moves: list[tuple[Action, str]]) -> None:
    match = table.require_match()
    for action, played_by in moves:
        seat = table.turn
        assert seat
        if seat.user_id is None:
            master_fallback.note_move(match, seat.number, played_by, is_card=is_card(action))
        act(table, seat, action, by_computer=True)
