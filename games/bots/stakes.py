"""What a round's outcome is worth to the match."""

from games.rules import Outcome, SeatView, team_of
from games.rules.match import points_for

POINT_BESIDE_THE_MATCH = 0.1
"""In a last deal, what a point that changes nothing still counts for. Nobody likes to see a round thrown away."""


def value_of(view: SeatView, winner: int, outcome: Outcome) -> float:
    board = view.board
    return value_of_points(view, winner, points_for(board.rules, outcome, callers_won=winner == team_of(board.caller)))


def value_of_points(view: SeatView, winner: int, points: int) -> float:
    """To the team that wins the round, in points. The other team loses as much.

    Points past the target count for nothing. In the last of a set number of deals, the match's result is what counts:
    winning it is worth a plain round, a draw nothing, and losing it costs a plain round.
    """
    rules = view.board.rules
    if not rules.deals:
        return min(points, max(rules.target - view.score[winner], 1))
    if view.deal != rules.deals:
        return points
    lead = view.score[winner] + points - view.score[1 - winner]
    return rules.points.win * ((lead > 0) - (lead < 0)) + POINT_BESIDE_THE_MATCH * points
