"""From round to round: points, seven in a row, and who calls next."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from .board import Board, Outcome
from .cards import Suit
from .errors import IllegalAction
from .options import Rules
from .seats import partner_of, right_of, team_of

ROUNDS_FOR_A_COURT = 7


class CallReason(StrEnum):
    """Why the next caller calls."""

    KEPT = "kept"
    LOST = "lost"
    PASSED_TO_PARTNER = "passed_to_partner"


@dataclass(frozen=True, slots=True)
class Standing:
    """Where a match stands between rounds."""

    caller: int
    score: tuple[int, int] = (0, 0)
    streak: tuple[int, int] = (0, 0)
    """Each team's plain wins running."""

    def winner(self, rules: Rules) -> int | None:
        return next((team for team in (0, 1) if self.score[team] >= rules.target), None)


@dataclass(frozen=True, slots=True)
class Score:
    """What a round does to the match."""

    outcome: Outcome
    points: int
    seven_in_a_row: bool
    call_reason: CallReason
    standing: Standing


@dataclass(frozen=True, slots=True)
class Result:
    caller: int
    trump: Suit | None
    tricks: tuple[int, ...]
    taken: tuple[int, int]
    winner: int
    outcome: Outcome
    points: int
    seven_in_a_row: bool
    call_reason: CallReason
    standing: Standing
    """The match after this round."""

    def to_dict(self) -> dict[str, Any]:
        """As a record has it."""
        return {
            "caller": self.caller,
            "trump": self.trump,
            "tricks": list(self.tricks),
            "taken": list(self.taken),
            "winner": self.winner,
            "outcome": self.outcome.value,
            "points": self.points,
        }


def points_for(rules: Rules, outcome: Outcome) -> int:
    return int(getattr(rules.points, Outcome.GOON_COURT if outcome is Outcome.FAILED_BAYASI else outcome))


def settle(before: Standing, board: Board) -> Result:
    """Score a round that has ended."""
    if board.ending is None:
        raise IllegalAction("the round has not ended")
    winner = board.ending.winner
    score = score_round(board.rules, replace(before, caller=board.caller), winner, board.ending.outcome)
    tricks = tuple(trick.winner for trick in board.tricks)
    how = (score.outcome, score.points, score.seven_in_a_row, score.call_reason, score.standing)
    return Result(board.caller, board.trump, tricks, board.taken, winner, *how)


def score_round(rules: Rules, before: Standing, winner: int, outcome: Outcome) -> Score:
    """For a round that `before.caller` called, whether or not it was played here."""
    streak = before.streak[winner] + 1 if outcome in (Outcome.WIN, Outcome.DEFENCE) else 0
    seventh = rules.seven_in_a_row and streak == ROUNDS_FOR_A_COURT
    if seventh:
        outcome, streak = Outcome.COURT, 0

    if winner != team_of(before.caller):
        caller, reason = right_of(before.caller), CallReason.LOST
    elif rules.court_passes_call and outcome in (Outcome.COURT, Outcome.BAYASI):
        caller, reason = partner_of(before.caller), CallReason.PASSED_TO_PARTNER
    else:
        caller, reason = before.caller, CallReason.KEPT

    points = points_for(rules, outcome)
    if winner == 0:
        standing = Standing(caller, (before.score[0] + points, before.score[1]), (streak, 0))
    else:
        standing = Standing(caller, (before.score[0], before.score[1] + points), (0, streak))
    return Score(outcome, points, seventh, reason, standing)
