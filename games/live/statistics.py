"""Each participant's figures for a match, written once as it ends."""

from games.models import Match
from games.rules import team_of
from games.rules.board import COURTS


def count_calls_and_courts(match: Match) -> None:
    rounds = list(match.rounds.exclude(winner=None).defer("decks", "actions"))
    for player in match.participants.filter(is_computer=False):
        team = team_of(player.seat)
        theirs = [row for row in rounds if player.held_seat_at(row.opening_seq)]
        called = [row for row in theirs if row.caller == player.seat and match.rules.trump != "first_cut"]
        courts = [row.winner == team for row in theirs if row.outcome in COURTS]
        player.calls, player.calls_won = len(called), sum(row.winner == team for row in called)
        player.courts_made, player.courts_conceded = courts.count(True), courts.count(False)
        player.save(update_fields=["calls", "calls_won", "courts_made", "courts_conceded"])
