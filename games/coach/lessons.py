"""A stored review, as the replay and the summary show it."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.display.cards import action_name
from games.display.drawing import sentence
from games.display.percentages import percent
from games.display.scene import Names, Scene
from games.models import Round
from games.rules import SeatView

from .reasons import reason_for

OTHER_LESSONS = 2


@dataclass(frozen=True)
class Lesson:
    step: int
    """The moment just before the play."""
    own: bool
    """It was made from the seat at the bottom."""
    text: SafeString
    reason: SafeString


def lessons(row: Round, scene: Scene, secret: range = range(0)) -> list[Lesson]:
    """The bottom seat's marked plays, and the others' few that cost most. None of the caller's in `secret`."""
    board = scene.view.board
    marked = (row.review or {})["lessons"]
    told = [lesson for lesson in marked if lesson["seat"] != board.caller or lesson["step"] not in secret]
    worst = sorted(told, key=lambda lesson: -lesson["points"])
    own = [lesson for lesson in worst if lesson["seat"] == scene.view.seat]
    others = [lesson for lesson in worst if lesson["seat"] != scene.view.seat][:OTHER_LESSONS]
    return [
        in_words(lesson, row.replay(board.rules, lesson["step"]).view(lesson["seat"]), scene)
        for lesson in sorted(own + others, key=lambda lesson: lesson["step"])
    ]


def in_words(lesson: dict[str, Any], view: SeatView, names: Names) -> Lesson:
    """`view` is its player's, as they chose."""
    name = names.name(lesson["seat"])
    text = sentence(
        _("%(name)s chose %(played)s here. Better: %(better)s, by about %(points)s points."),
        name=name,
        played=action_name(lesson["played"]),
        better=action_name(lesson["better"]),
        points=f"{lesson['points']:.1f}",
    )
    reason = reason_for(view, lesson["better"], instead_of=lesson["played"])
    if lesson["seat"] != names.you:
        reason = sentence(_("Master to %(name)s: “%(reason)s”"), name=name, reason=reason)
    return Lesson(lesson["step"], lesson["seat"] == names.bottom, text, reason)


def chances_chart(row: Round, scene: Scene, step: int) -> dict[str, object]:
    """The bottom team's chance of the round, as its players saw it. Places are percentages of the chart."""
    steps, team = len(row.actions.split()), scene.teams[0]

    def across(at: float) -> str:
        return f"{100 * at / steps:.1f}%"

    chances = [*(row.review or {})["chances"][team], (steps, team == row.winner)]
    points = [(across(at), f"{100 - 100 * chance:.1f}%") for at, chance in chances]
    now = next((chance for at, chance in reversed(chances) if at <= step), chances[0][1])
    return {"team": scene.team(team), "lines": list(pairwise(points)), "now": percent(now), "cursor": across(step)}
