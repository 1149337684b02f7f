from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.guests import known_user
from courtpiece_site.core.addresses import shareable_origin
from courtpiece_site.core.indexing import noindex
from courtpiece_site.core.refusals import Forbidden
from games.coach.views import progress_of, summary_for
from games.display.drawing import sentence
from games.display.levels import levels_of
from games.display.lineup import Lineup
from games.display.rules_text import describe, describe_a_round, goal_of, rules_title
from games.display.scene import Names
from games.display.scoreboard import ending_of, headline, round_rows, shared_result
from games.live.disclosure import match_or_404, play_withheld, require_disclosed, withheld
from games.live.modes import mode_of
from games.live.table import Table
from games.models import Participant

from .forms import HistoryFilter
from .listing import page_of_matches
from .records import record_of


@never_cache
@require_safe
def history(request: HttpRequest) -> HttpResponse:
    user = known_user(request)
    form = HistoryFilter(request.GET, user)
    played = user.participations.filter(in_history=True) if user else Participant.objects.none()
    context = {"form": form, "page": page_of_matches(request, form.narrow(played))}
    return render(request, "history/history.html", context | {"filtered": any(form.cleaned_data.values())})


@require_safe
def match_page(request: HttpRequest, match_id: str) -> HttpResponse:
    match = match_or_404(match_id)
    lineup, reader, mode = Lineup.of(match), request.user.pk, mode_of(match.kind)
    if reason := play_withheld(match, reader):
        raise Forbidden(reason)
    names = Names(lineup.players(lineup.credited), lineup.seat_of(reader))
    table = Table.find_readable(match.room_id) if reader and match.room_id else None
    changes = {change.rating.user_id: change for change in match.rating_changes.select_related("rating")}
    rounds = list(match.rounds.defer("decks"))
    disclosed = not withheld(match, reader)
    review = progress_of(match, rounds)
    winner = None if match.winner is None else names.pair(match.winner)
    context = {
        "match": match,
        "match_id": match.pk,
        "reader_played": reader and any(each.user_id == reader for each in lineup.participants),
        "ending": ending_of(match, names),
        "disclosed": disclosed,
        "checkable": disclosed and match.seq and mode.deals.published_shuffle(match) is not None,
        "commitment": mode.deals.commitment(match),
        "deals": mode.deals,
        "title": mode.title(match) if mode.deals.one_round else rules_title(match.rules, match.rules_name),
        "lines": (describe_a_round if mode.deals.one_round else describe)(match.rules),
        "headline": headline(lineup),
        "detail": _("%(rules)s. Replay every round, card by card.") % {"rules": rules_title(match.rules)},
        "origin": shareable_origin(request)[0],
        "share": None if mode.deals.one_round else shared_result(request, lineup),
        "even_is_ours": names.teams[0] == 0,
        "verdict": sentence(_("%(team)s won the match"), team=winner)
        if winner
        else _("The match is drawn")
        if match.is_drawn
        else "",
        **goal_of(match.rules),
        "score": [(names.pair(team), match.score[team]) for team in names.teams],
        "players": [
            (each, lineup.player(each), changes.get(each.user_id or 0), levels_of(match, [each]))
            for each in sorted(lineup.participants, key=lambda each: (each.seat % 2, each.seat))
            if not each.is_computer or each in lineup.credited
        ],
        "computers": lineup.began_with_computers,
        "room": table.room if table and table.admits(reader) else None,
        "rounds": round_rows(names, lineup, rounds, reader),
        "review": review,
        "summary": summary_for(lineup, known_user(request)) if disclosed and review["complete"] else None,
        "unfinished": rounds[-1].number if match.ended_at and rounds and rounds[-1].winner is None else None,
        "sides": [names.side(team) for team in names.teams],
    }
    return render(request, "history/match.html", context)


@noindex
@require_safe
def record(request: HttpRequest, match_id: str) -> HttpResponse:
    match = match_or_404(match_id)
    require_disclosed(match, request.user.pk)
    return JsonResponse(record_of(match), json_dumps_params={"indent": 1, "ensure_ascii": False})
