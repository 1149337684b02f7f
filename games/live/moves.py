"""A move, whoever makes it: a person, the computer, or the clock."""

from django.utils.translation import gettext as _

from courtpiece_site.refusals import Refused
from games import rules
from games.models import Ending, Match, Round, Seat, Trick
from games.rules.actions import REDEAL
from games.rules.cards import is_card

from . import pace
from .editing import Stale
from .matches import end_match
from .table import Table


def at_position(table: Table, match_id: str, seq: str) -> Match:
    """The running match, if it still stands where the sender saw it."""
    match = table.running
    if match is None or match.pk != match_id or str(match.seq) != seq:
        raise Stale
    return match


def act(table: Table, seat: Seat, action: rules.Action, *, by_computer: bool) -> None:
    """Apply one action through the rules, and store it with all that follows from it."""
    match, before = table.require_match(), table.round
    row = match.current_round
    if table.halted:
        raise Refused(_("The match is paused."))
    if row is None or before is None or table.turn is not seat:
        raise Refused(_("It is not your turn."))
    if action not in before.legal:
        held = action in before.hand(seat.number) and not before.board.calling
        raise Refused(_("You must follow suit.") if held else _("You cannot play that now."))

    round_fields, match_fields = ["actions", "trick_in_play"], ["seq", "turn_began_at"]
    new_deck = match.next_deck() if action == REDEAL else None
    if new_deck:
        row.decks.append(" ".join(new_deck))
        round_fields.append("decks")
        match_fields.append("shuffles")
    table.round = before.after(action, new_deck)
    board = table.round.board
    row.actions = " ".join(board.actions)
    if is_card(action):
        _store_card(table, row, board, seat, action, by_computer)

    match.seq += 1
    mid_trick = is_card(action) and board.cards
    match.turn_began_at = table.now if mid_trick else table.now + pace.rest(table.room)
    table.save_later(row, round_fields)
    table.save_later(match, match_fields)
    if board.ending:
        _store_result(table, match, row, rules.settle(row.opening, board))
    else:
        table.only_a_move = True


def _store_card(table: Table, row: Round, board: rules.Board, seat: Seat, card: rules.Card, by_computer: bool) -> None:
    by = "computer" if by_computer else "person"
    row.trick_in_play.append({"seat": seat.number, "card": card, "participant": seat.participant_id, "by": by})
    if not board.cards:
        trick = board.tricks[-1]
        plays, row.trick_in_play = row.trick_in_play, []
        table.new_rows.append(
            Trick(round_id=row.pk, number=trick.number, plays=plays, winner=trick.winner, collected=trick.collected)
        )


def _store_result(table: Table, match: Match, row: Round, result: rules.Result) -> None:
    row.set_result(result)
    match.score_0, match.score_1 = result.standing.score
    table.save_later(row, Round.RESULT_FIELDS)
    table.save_later(match, ["score_0", "score_1"])
    if (winner := result.standing.winner(match.rules)) is not None:
        end_match(table, Ending.FINISHED, winner)
