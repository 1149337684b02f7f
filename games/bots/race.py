"""The race to seven, and past it to a Court."""

from games.rules import team_of
from games.rules.board import TO_WIN

from .counting import Count

NEAR_SEVEN = 5


def must_win_now(count: Count) -> bool:
    """Whether a winner kept for later may be too late: to stop seven, to make a Court, or in a bayasi."""
    board, team = count.board, team_of(count.seat)
    return board.taken[1 - team] >= NEAR_SEVEN or every_trick_counts(count)


def every_trick_counts(count: Count) -> bool:
    """Whether the round is already won, or as good as won, and only a Court or a bayasi is in question."""
    board, team = count.board, team_of(count.seat)
    return board.declarer is not None or (board.taken[team] >= TO_WIN - 1 and not board.taken[1 - team])
