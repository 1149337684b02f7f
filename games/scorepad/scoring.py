"""From who won each round, and how, to the score and the next caller. The sums are the engine's."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from games.rules import Outcome, Rules, Standing
from games.rules.board import outcome_of
from games.rules.match import Score, score_round

ROUND, COURT, BAYASI, BROKE_BAYASI = "round", "court", "bayasi", "broke"
SWEEP, STOPPED_SWEEP = "sweep", "stopped"
"""Ways to win. None says who called, so a tap means the same whatever went before it."""
_OUTCOMES = {
    BAYASI: Outcome.BAYASI,
    BROKE_BAYASI: Outcome.FAILED_BAYASI,
    SWEEP: Outcome.SWEEP,
    STOPPED_SWEEP: Outcome.FAILED_SWEEP,
}


@dataclass(frozen=True)
class ScoredRound:
    number: int
    caller: int
    winner: int
    score: Score


def ways_to_win(rules: Rules) -> tuple[str, ...]:
    playing_on = {"off": (), "free": (SWEEP,), "risk": (SWEEP, STOPPED_SWEEP)}[rules.play_on]
    return (ROUND, COURT, *playing_on, *((BAYASI, BROKE_BAYASI) if rules.bayasi else ()))


def scored(rules: Rules, rounds: Iterable[Sequence[int | str]]) -> list[ScoredRound]:
    """Seat 0 called the first round."""
    results, standing = [], Standing(0)
    for number, (team, how) in enumerate(rounds, 1):
        winner = int(team)
        score = _score(rules, standing, winner, str(how))
        results.append(ScoredRound(number, standing.caller, winner, score))
        standing = score.standing
    return results


def standing_after(rounds: Sequence[ScoredRound]) -> Standing:
    return rounds[-1].score.standing if rounds else Standing(0)


def as_tapped(round: Sequence[int | str]) -> str:
    return " ".join(map(str, round))


def steps(rules: Rules) -> dict[str, dict[str, tuple[str, Score]]]:
    """From every state that a match can reach, and each tap, to the next state and what the round scores.

    A state is all that the next round depends on: the caller, and the wins running if those can make a Court.
    """

    def state(standing: Standing) -> str:
        return as_tapped((standing.caller, *standing.streak) if rules.seven_in_a_row else (standing.caller,))

    found: dict[str, dict[str, tuple[str, Score]]] = {}
    to_visit = [Standing(0)]
    while to_visit:
        if (name := state(before := to_visit.pop())) not in found:
            scores = {(team, how): _score(rules, before, team, how) for team in (0, 1) for how in ways_to_win(rules)}
            found[name] = {as_tapped(tap): (state(score.standing), score) for tap, score in scores.items()}
            to_visit += [score.standing for score in scores.values()]
    return found


def _score(rules: Rules, before: Standing, winner: int, how: str) -> Score:
    plain = outcome_of(rules, before.caller, winner, swept=how == COURT)
    return score_round(rules, before, winner, _OUTCOMES.get(how, plain))
