"""Reviewing a round. Each play is judged only by what its player knew then."""

from collections import defaultdict
from random import Random
from statistics import fmean
from typing import Any

from games import bots
from games.models import Round
from games.rules import Action, Rules, SeatView, team_of
from games.rules.actions import REDEAL
from games.rules.cards import is_card

FIRST_LOOK, SECOND_LOOK = bots.Budget(samples=384), bots.Budget(samples=1536)
SURE = 3
"""How many standard errors a loss must exceed before it is mentioned."""
WORTH_SAYING = 0.08
"""And what share of a plain win's points."""
THE_CHOICE = -1
"""In place of a trick's number, for the choice between stopping and playing on."""


def review_round(row: Round, rules: Rules, rng: Random) -> dict[str, Any]:
    """{"chances": for each team, [step, chance] a trick; "lessons": the plays that were clearly worse}."""
    estimates: dict[tuple[int, int], list[tuple[int, float]]] = defaultdict(list)
    lessons = []
    round = row.replay(rules, 0)
    for step, action in enumerate(row.actions.split()):
        seat = round.board.turn
        assert seat is not None
        view = round.view(seat, row.opening.score, row.number)
        appraisal = bots.appraise(view, rng, FIRST_LOOK)
        if round.board.choosing:
            # Stopping is a sure win, so what counts is the chance after the choice that was made.
            estimates[team_of(seat), THE_CHOICE].append((step + 1, appraisal.prospects[action].win_chance))
        else:
            trick = round.board.trick_number if is_card(action) else 0
            estimates[team_of(seat), trick].append((step, appraisal.win_chance))
        if not row.is_played_out_at(step) and (lesson := _lesson(view, action, appraisal, rng)):
            lessons.append(lesson | {"step": step, "seat": seat, "played": action})
        round = round.after(action, row.dealt[-1] if action == REDEAL else None)

    # Partners know different things, so their two estimates in a trick are averaged.
    chances: list[list[tuple[float, float]]] = [[], []]
    for (team, _trick), seen in estimates.items():
        chances[team].append((fmean(step for step, _ in seen), fmean(chance for _, chance in seen)))
    return {"chances": chances, "lessons": lessons}


def _lesson(view: SeatView, played: Action, first: bots.Appraisal, rng: Random) -> dict[str, Any] | None:
    least = WORTH_SAYING * view.board.rules.points.win
    if first.prospects[played].loss < least / 2:
        return None
    # The best of many noisy estimates flatters itself, so a suspect is tried again on fresh deals.
    second = bots.appraise(view, rng, SECOND_LOOK)
    prospect = second.prospects[played]
    if prospect.loss < max(least, SURE * prospect.error):
        return None
    return {"better": second.best, "points": prospect.loss, "chances": [prospect.win_chance, second.win_chance]}
