from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from courtpiece_site.refusals import Forbidden
from games.display.drawing import sentence
from games.display.rules_text import describe, rules_title
from games.display.scene import Company
from games.display.scoreboard import round_rows
from games.models import Match

from .records import main_participants, player_of, record_of


@require_safe
def match_page(request: HttpRequest, match_id: str) -> HttpResponse:
    match = get_object_or_404(Match, pk=match_id.lower())
    participants = main_participants(match.participants.select_related("user"))
    company = Company(tuple(player_of(each, match) for each in participants))
    won = match.winner is not None
    context = {
        "match": match,
        "title": rules_title(match.rules),
        "lines": describe(match.rules),
        "verdict": sentence(_("%(team)s won the match"), team=company.pair(match.winner or 0)) if won else "",
        "score": [(company.pair(team), match.score[team]) for team in company.teams],
        "rounds": round_rows(company, match.rounds.defer("decks")),
        "sides": [company.side(team) for team in company.teams],
    }
    return render(request, "history/match.html", context)


@require_safe
def record(request: HttpRequest, match_id: str) -> HttpResponse:
    match = get_object_or_404(Match, pk=match_id.lower())
    if not match.ended_at:
        raise Forbidden(_("The record is published when the match ends, since it holds every card."))
    return JsonResponse(record_of(match), json_dumps_params={"indent": 1, "ensure_ascii": False})
