"""Reviewing a round. Each play is judged only by what its player knew then."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from math import hypot
from random import Random
from statistics import fmean
from typing import Any

from games import bots
from games.models import Round
from games.rules import Action, Rules, SeatView, team_of
from games.rules.actions import BAYASI, REDEAL
from games.rules.cards import is_card

FIRST_LOOK, SECOND_LOOK = bots.Budget(samples=384), bots.Budget(samples=1536)
SURE = 3
"""How many standard errors a loss must exceed before it is mentioned."""
WORTH_SAYING = 0.08
"""And what share of a plain win's points."""
CLEAR = 2
"""How many standard errors a loss must exceed to count in the score."""
THE_CHOICE = -1
"""In place of a trick's number, for the choice between stopping and playing on."""


@dataclass(frozen=True)
class Verdict:
    appraisal: bots.Appraisal
    at_stake: float
    """The points that a random play would have lost, on average."""
    lost: float
    lesson: dict[str, Any] | None = None
    """If another play was clearly better."""


def review_round(row: Round, rules: Rules, rng: Random, hints: Mapping[int, Action] | None = None) -> dict[str, Any]:
    """It has "chances", [step, chance] a trick for each team; "lessons", the plays that were clearly worse; and
    "stakes", [step, at stake, lost] for each play at which something was. Older reviews have no stakes.
    """
    estimates: dict[tuple[int, int], list[tuple[int, float]]] = defaultdict(list)
    lessons, stakes = [], []
    round = row.replay(rules, 0)
    for step, action in enumerate(row.actions.split()):
        seat = round.board.turn
        assert seat is not None
        view = round.view(seat, row.opening.score, row.number)
        verdict = judge(view, action, rng, (hints or {}).get(step))
        appraisal = verdict.appraisal
        if round.board.choosing:
            # Stopping is a sure win, so what counts is the chance after the choice that was made.
            estimates[team_of(seat), THE_CHOICE].append((step + 1, appraisal.prospects[action].win_chance))
        else:
            trick = round.board.trick_number if is_card(action) else 0
            estimates[team_of(seat), trick].append((step, appraisal.win_chance))
        if verdict.lesson and not row.is_played_out_at(step):
            lessons.append(verdict.lesson | {"step": step, "seat": seat, "played": action})
        if verdict.at_stake:
            stakes.append((step, verdict.at_stake, verdict.lost))
        round = round.after(action, row.dealt[-1] if action == REDEAL else None)

    # Partners know different things, so their two estimates in a trick are averaged.
    chances: list[list[tuple[float, float]]] = [[], []]
    for (team, _trick), seen in estimates.items():
        chances[team].append((fmean(step for step, _ in seen), fmean(chance for _, chance in seen)))
    return {"chances": chances, "lessons": lessons, "stakes": stakes}


def hints_in(row: Round) -> dict[int, Action]:
    """By step."""
    given = (row.match.hint or {}).get("given", {})
    steps = range(len(row.actions.split()))
    return {step: hint for step in steps if (hint := given.get(str(row.opening_seq + step)))}


def judge(view: SeatView, played: Action, rng: Random, hint: Action | None = None) -> Verdict:
    """Where a hint was given, it is what the play is held against, so that a review never contradicts one."""
    first, least = bots.appraise(view, rng, FIRST_LOOK), WORTH_SAYING * view.board.rules.points.win
    losses = {action: _loss(first, action, hint) for action in view.legal if action != BAYASI or action == played}
    clear = {action: loss if loss > CLEAR * error else 0.0 for action, (loss, error) in losses.items()}
    verdict = Verdict(first, fmean(clear.values()), clear[played])
    if losses[played][0] < least / 2:
        return verdict
    # The best of many noisy estimates flatters itself, so a suspect is tried again on fresh deals.
    second = bots.appraise(view, rng, SECOND_LOOK)
    (loss, error), better = _loss(second, played, hint), hint or second.best
    if loss < max(least, SURE * error):
        return verdict
    chances = [second.prospects[action].win_chance for action in (played, better)]
    return replace(verdict, lesson={"better": better, "points": loss, "chances": chances})


def _loss(appraisal: bots.Appraisal, action: Action, hint: Action | None) -> tuple[float, float]:
    """And its standard error."""
    own, held_against = appraisal.prospects[action], appraisal.prospects[hint or appraisal.best]
    return own.loss - held_against.loss, hypot(own.error, held_against.error)
