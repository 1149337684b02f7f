"""Storing a round as it is dealt and played. Each function takes a table that is being edited."""

from games import rules
from games.models import Round, Seat, Trick
from games.rules.actions import REDEAL
from games.rules.cards import is_card

from .deals import Deal
from .table import Table


def open_round(table: Table, deal: Deal) -> None:
    match = table.require_match()
    if last := match.current_round:
        # It is leaving the table, and may have been dealt in this same edit.
        last.save()
    match.seq += 1
    row = Round.opening_at(deal.standing, match=match, number=last.number + 1 if last else 1, opening_seq=match.seq)
    row.decks = [" ".join(deal.deck)]
    row.save()
    match.current_round, (match.score_0, match.score_1) = row, deal.standing.score
    table.round = rules.Round.start(match.rules, deal.standing.caller, deal.deck)
    for action in deal.actions:
        assert table.turn
        store_action(table, table.turn, action, by_computer=True)


def store_action(table: Table, seat: Seat, action: rules.Action, *, by_computer: bool) -> rules.Result | None:
    """Returns the round's result, if this action ended it."""
    match = table.require_match()
    row = match.current_round
    assert row and table.round
    new_deck = table.mode.deals.redeal(match) if action == REDEAL else None
    if new_deck:
        row.decks.append(" ".join(new_deck))
    table.round = table.round.after(action, new_deck)
    board = table.round.board
    row.actions = " ".join(table.round.actions)
    match.seq += 1
    if is_card(action):
        by = "claim" if row.was_claimed else "computer" if by_computer else "person"
        row.trick_in_play.append({"seat": seat.number, "card": action, "participant": seat.participant_id, "by": by})
        if not board.cards:
            _store_trick(row, board.tricks[-1])
    if not board.ending:
        return None
    row.set_result(result := rules.settle(row.opening, board))
    match.score_0, match.score_1 = result.standing.score
    return result


def _store_trick(row: Round, trick: rules.Trick) -> None:
    plays, row.trick_in_play = row.trick_in_play, []
    Trick.objects.create(round=row, number=trick.number, plays=plays, winner=trick.winner, collected=trick.collected)
