"""From round to round: points, seven in a row, and who calls next."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any

from .board import Board, Outcome, outcome_of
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
    IN_TURN = "in_turn"


@dataclass(frozen=True, slots=True)
class Standing:
    """Where a match stands between rounds."""

    caller: int
    score: tuple[int, int] = (0, 0)
    streak: tuple[int, int] = (0, 0)
    """Each team's plain wins running."""
    rounds: int = field(default=0, compare=False)
    """How many have been played. Only a match of a set number of deals depends on it."""

    def is_over(self, rules: Rules) -> bool:
        return self.rounds >= rules.deals if rules.deals else max(self.score) >= rules.target

    def winner(self, rules: Rules) -> int | None:
        """None for a match that is not over, and for a draw."""
        if not rules.deals:
            return next((team for team in (0, 1) if self.score[team] >= rules.target), None)
        return self.score.index(max(self.score)) if self.is_over(rules) and self.score[0] != self.score[1] else None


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


def points_for(rules: Rules, outcome: Outcome, *, callers_won: bool = False) -> int:
    """Who won matters only to a failed sweep, which counts as a plain round for the other team."""
    if outcome is Outcome.FAILED_SWEEP:
        outcome = outcome_of(rules, caller=0, winner=0 if callers_won else 1, swept=False)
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

    callers_won = winner == team_of(before.caller)
    if rules.deals:
        caller, reason = right_of(before.caller), CallReason.IN_TURN
    elif not callers_won:
        caller, reason = right_of(before.caller), CallReason.LOST
    elif rules.court_passes_call and outcome in (Outcome.COURT, Outcome.BAYASI, Outcome.SWEEP):
        caller, reason = partner_of(before.caller), CallReason.PASSED_TO_PARTNER
    else:
        caller, reason = before.caller, CallReason.KEPT

    points, rounds = points_for(rules, outcome, callers_won=callers_won), before.rounds + 1
    if winner == 0:
        standing = Standing(caller, (before.score[0] + points, before.score[1]), (streak, 0), rounds)
    else:
        standing = Standing(caller, (before.score[0], before.score[1] + points), (0, streak), rounds)
    return Score(outcome, points, seventh, reason, standing)
