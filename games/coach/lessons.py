"""A stored review, as the replay shows it."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.display.cards import action_name
from games.display.drawing import draw, sentence
from games.display.scene import Scene
from games.models import Round

OWN_LESSONS, OTHER_LESSONS = 3, 2


@dataclass(frozen=True)
class Lesson:
    step: int
    """The moment just before the play."""
    text: SafeString


def lessons(review: dict[str, Any], scene: Scene, secret: range = range(0)) -> list[Lesson]:
    """The few plays that cost most, favouring those of the seat at the bottom. None of the caller's in `secret`."""
    caller = scene.view.board.caller
    told = [lesson for lesson in review["lessons"] if lesson["seat"] != caller or lesson["step"] not in secret]
    worst = sorted(told, key=lambda lesson: -lesson["points"])
    own = [lesson for lesson in worst if lesson["seat"] == scene.view.seat][:OWN_LESSONS]
    others = [lesson for lesson in worst if lesson["seat"] != scene.view.seat][:OTHER_LESSONS]
    return [_told(lesson, scene) for lesson in sorted(own + others, key=lambda lesson: lesson["step"])]


def _told(lesson: dict[str, Any], scene: Scene) -> Lesson:
    text = sentence(
        _("%(name)s chose %(played)s here. Better: %(better)s, by about %(points)s points."),
        name=scene.name(lesson["seat"]),
        played=action_name(lesson["played"]),
        better=action_name(lesson["better"]),
        points=f"{lesson['points']:.1f}",
    )
    return Lesson(lesson["step"], draw("coach/lesson.html", text=text))


def chances_chart(row: Round, scene: Scene, step: int) -> dict[str, object]:
    """Each team's chance of the round as its own players saw it. Places are percentages of the chart."""
    steps = len(row.actions.split())

    def across(at: float) -> str:
        return f"{100 * at / steps:.1f}%"

    teams = []
    for team in scene.teams:
        chances = [*(row.review or {})["chances"][team], (steps, team == row.winner)]
        points = [(across(at), f"{100 - 100 * chance:.1f}%") for at, chance in chances]
        now = next((chance for at, chance in reversed(chances) if at <= step), chances[0][1])
        teams.append({"side": scene.side(team), "lines": list(pairwise(points)), "now": round(100 * now)})
    return {"teams": teams, "cursor": across(step)}
