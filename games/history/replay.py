"""The replay of a round, on the same table component as live play. Every moment has its own address."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, render
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from accounts.guests import known_user
from courtpiece_site.core.sharing import Share
from games import rules
from games.coach.lessons import chances_chart, lessons
from games.display import played_out
from games.display.commentary import announcement
from games.display.drawing import draw, joined, sentence
from games.display.lineup import Lineup
from games.display.scene import Scene
from games.display.scoreboard import outcome_for
from games.display.table import draw_table
from games.display.wording import worded_for
from games.live.disclosure import match_or_404, require_disclosed
from games.live.modes import mode_of
from games.models import Match, Round
from games.rules.actions import OPEN
from games.rules.cards import is_card


@dataclass(frozen=True)
class Moment:
    step: int
    """How many of the round's actions have been made."""
    seat: int
    all_hands: bool

    @classmethod
    def read(cls, asked: QueryDict, row: Round, *, seat: int) -> Self:
        """The nearest that there is to the one asked for. `seat` is for when none is named."""
        step = _number(asked.get("step", ""), default=0, most=len(row.actions.split()))
        return cls(step, _number(asked.get("seat", ""), default=seat, most=3), asked.get("hands") == "all")

    @property
    def url(self) -> str:
        return "?" + urlencode({"step": self.step, "seat": self.seat} | ({"hands": "all"} if self.all_hands else {}))


@require_safe
def replay(request: HttpRequest, match_id: str, number: int) -> HttpResponse:
    match = match_or_404(match_id)
    row = get_object_or_404(match.rounds, number=min(number, 9999))
    require_disclosed(match, request.user.pk, row)
    user, actions = known_user(request), row.actions.split()
    lineup = Lineup.of(match)
    moment = Moment.read(request.GET, row, seat=lineup.seat_of(request.user.pk) or 0)
    round = row.replay(match.rules, moment.step)
    with worded_for(get_language(), bool(user and user.table_words)):
        scene = _scene(lineup, row, round, moment, request.user.pk)
        parts = draw_table(scene)
        if round.board.ending:
            winners = scene.pair(round.board.ending.winner)
            pattern = "%(outcome)s: %(team)s" if scene.you is None else "%(outcome)s"
            parts["status"] = sentence(pattern, outcome=outcome_for(scene, row, match.rules), team=winners)
        else:
            parts["hint"] = draw("history/try_again.html")
        if row.is_played_out_at(moment.step):
            parts["news"] = joined([played_out.in_words(row, scene), parts["news"]], " ")
        told = lessons(row, scene, _kept_from(moment, row, match)) if row.review else []
        if here := next((lesson for lesson in told if lesson.step == moment.step), None):
            parts["news"] = draw("coach/lesson.html", lesson=here)
        context = {
            "chart": chances_chart(row, scene, moment.step) if row.review else None,
            "lessons": [(lesson, replace(moment, step=lesson.step)) for lesson in told],
            "match": match,
            "deals": mode_of(match.kind).deals,
            "row": row,
            "moment": moment,
            "share": Share.of(request, request.path + moment.url),
            "steps": len(actions),
            "parts": parts,
            "said": announcement(scene),
            "go": _links(moment, actions),
            "seats": [(scene.players[seat].name, replace(moment, seat=seat)) for seat in rules.SEATS],
            "toggle": replace(moment, all_hands=not moment.all_hands),
            "rounds": (match.rounds if match.ended_at else match.rounds.exclude(winner=None)).values_list(
                "number", flat=True
            ),
        }
        return render(request, "history/replay.html", context)


def _kept_from(moment: Moment, row: Round, match: Match) -> range:
    """The steps at which a word on the caller's play would tell this seat of the sealed card."""
    if match.rules.trump != "sealed" or moment.all_hands or moment.seat == row.caller:
        return range(0)
    actions = row.actions.split()
    return range(actions.index(OPEN) if OPEN in actions else len(actions))


def _number(text: str, *, default: int, most: int) -> int:
    return min(int(text), most) if text.isdecimal() and len(text) < 9 else default


def _scene(lineup: Lineup, row: Round, round: rules.Round, moment: Moment, user_id: int | None) -> Scene:
    match, sitting = lineup.match, lineup.at(row.opening_seq + moment.step)
    standing = rules.settle(row.opening, round.board).standing if round.board.ending else row.opening
    view = round.view(moment.seat, standing.score, row.number)
    return Scene(
        view=replace(view, sealed=round.sealed, face_down=round.face_down) if moment.all_hands else view,
        players=lineup.players(sitting, row.opening_seq + moment.step),
        earlier=lineup.earlier(row.opening_seq, moment.step, sitting),
        you=moment.seat if user_id and sitting[moment.seat].user_id == user_id else None,
        toss=tuple(map(tuple, match.toss)) if row.number == 1 else (),
        all_hands=tuple(round.hand(seat) for seat in rules.SEATS) if moment.all_hands else (),
    )


def _links(moment: Moment, actions: Sequence[rules.Action]) -> dict[str, Moment]:
    cards = [step for step, action in enumerate(actions, 1) if is_card(action)]
    stops = [0, *cards[3::4], len(actions)]
    steps = {
        "first": 0,
        "trick_back": max((stop for stop in stops if stop < moment.step), default=0),
        "back": max(moment.step - 1, 0),
        "forward": min(moment.step + 1, len(actions)),
        "trick_forward": min((stop for stop in stops if stop > moment.step), default=len(actions)),
        "last": len(actions),
    }
    return {name: replace(moment, step=step) for name, step in steps.items()}
