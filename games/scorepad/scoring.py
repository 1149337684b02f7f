"""From who won each round, and how, to the score and the next caller. The sums are the engine's."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from games.rules import Outcome, Rules, Standing
from games.rules.board import outcome_of
from games.rules.match import Score, score_round

ROUND, COURT, BAYASI, BROKE_BAYASI = "round", "court", "bayasi", "broke"
"""Ways to win. None says who called, so a tap means the same whatever went before it."""


@dataclass(frozen=True)
class ScoredRound:
    number: int
    caller: int
    winner: int
    score: Score


def ways_to_win(rules: Rules) -> tuple[str, ...]:
    return (ROUND, COURT, BAYASI, BROKE_BAYASI) if rules.bayasi else (ROUND, COURT)


def scored(rules: Rules, rounds: Iterable[Sequence[int | str]]) -> list[ScoredRound]:
    """Seat 0 called the first round."""
    results, standing = [], Standing(0)
    for number, (team, how) in enumerate(rounds, 1):
        winner = int(team)
        plain = outcome_of(rules, standing.caller, winner, swept=how == COURT)
        outcome = {BAYASI: Outcome.BAYASI, BROKE_BAYASI: Outcome.FAILED_BAYASI}.get(str(how), plain)
        score = score_round(rules, standing, winner, outcome)
        results.append(ScoredRound(number, standing.caller, winner, score))
        standing = score.standing
    return results


def standing_after(rounds: Sequence[ScoredRound]) -> Standing:
    return rounds[-1].score.standing if rounds else Standing(0)
