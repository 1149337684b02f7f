"""The pages that whoever has a tournament's link may read."""

import json

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.forms import GuestNameForm
from accounts.guests import needs_a_name
from courtpiece_site.core.addresses import shareable_origin
from courtpiece_site.core.indexing import noindex
from courtpiece_site.core.refusals import Refused
from courtpiece_site.core.sharing import Share
from courtpiece_site.core.spreadsheets import as_text, csv_file
from games.display.rules_text import describe
from games.models import Event, EventPlayer, Room
from games.pairing.event import System

from . import entries, log, news, words
from .access import Right, entrant_key, event_view, organises
from .board import Board, board_of
from .scheduling import CHECK_IN, is_checking_in
from .sheet import Sheet

LOG_LINES = 100


@require_safe
@event_view(Right.FOLLOW)
def event_page(request: HttpRequest, event: Event) -> HttpResponse:
    return render_event(request, event)


def render_event(request: HttpRequest, event: Event, name_form: GuestNameForm | None = None) -> HttpResponse:
    board = board_of(event)
    sheet, own = board.sheet, board.sheet.player_of(request.user.pk)
    # With real cards anybody may look up any name.
    asked = next((each for pk, each in sheet.players.items() if str(pk) == request.GET.get("me")), None)
    player = own if event.is_online or asked is None or asked.state == EventPlayer.State.REPLACED else asked
    context = page_context(request, board) | {
        "me": board.place_of(player) if player else None,
        "organises": organises(event, request.user.pk),
        "name_form": name_form or (GuestNameForm() if needs_a_name(request) else None),
        "is_checking_in": is_checking_in(event),
        "check_in_at": event.starts_at and event.starts_at - CHECK_IN,
        "lines": describe(board.rules),
        "system_line": words.SYSTEM_LINES[sheet.system],
        # The page says all that its notices would.
        "topic_on_the_page": news.EventNews(event).topic(),
    }
    return render(request, "events/event.html", context | (_for_entrant(request, sheet, own) if own else {}))


def _for_entrant(request: HttpRequest, sheet: Sheet, own: EventPlayer) -> dict[str, object]:
    event, entrant = sheet.event, sheet.entrants[own.entrant_id]
    fixture = sheet.fixture_of(entrant, sheet.latest)
    if fixture and fixture.is_open and fixture.match_id:
        return {"room": Room.objects.filter(match=fixture.match_id, seats__user=own.user_id).first()}
    if not event.is_online or not entries.needs_a_partner(sheet, entrant):
        return {}
    link = reverse("event_partner", args=[event.pk, entrant.pk, entrant_key(sheet, entrant)])
    return {"partner_share": Share.of(request, link, _("Be my partner in this Rung tournament:"))}


def page_context(request: HttpRequest, board: Board) -> dict[str, object]:
    event = board.event
    invitation = _("Play in our Rung tournament:") if event.is_online else _("Follow our Rung tournament:")
    return {
        "event": event,
        "board": board,
        "sheet": board.sheet,
        "share": Share.of(request, event.get_absolute_url(), f"{board.headline}:" if board.podium else invitation),
        "origin": shareable_origin(request)[0],
    }


@never_cache
@noindex
@require_safe
def version(request: HttpRequest, event_id: str) -> HttpResponse:
    """Asked again and again by every page that is following."""
    event = get_object_or_404(Event.objects.only("version"), pk=event_id.lower())
    return HttpResponse(str(event.version), "text/plain")


@require_safe
@event_view(Right.FOLLOW)
def screen(request: HttpRequest, event: Event) -> HttpResponse:
    return render(request, "events/screen.html", page_context(request, board_of(event)))


@require_safe
@event_view(Right.FOLLOW)
def round_page(request: HttpRequest, event: Event, number: int) -> HttpResponse:
    board = board_of(event)
    if (round := next((each for each in board.sheet.rounds if each.number == number), None)) is None:
        raise Http404
    is_open_to_all = not board.sheet.is_secret(round)
    deals = range(1, board.rules.deals + 1) if event.shared_deals and is_open_to_all else ()
    context = {"round": round, "lines": board.lines(round), "deals": deals, "with_matches": is_open_to_all}
    context["organises"] = organises(event, request.user.pk)
    return render(request, "events/round.html", page_context(request, board) | context)


@require_safe
@event_view(Right.FOLLOW)
def log_page(request: HttpRequest, event: Event) -> HttpResponse:
    page = Paginator(event.log.select_related("actor").order_by("-pk"), LOG_LINES).get_page(request.GET.get("page"))
    sheet = Sheet(event)
    return render(
        request, "events/log.html", {"event": event, "page": page, "lines": [log.worded(sheet, each) for each in page]}
    )


def _begun(event: Event) -> Sheet:
    if not (sheet := board_of(event).sheet).drawn:
        raise Refused(_("The draw has not been made yet."))
    return sheet


@noindex
@require_safe
@event_view(Right.FOLLOW)
def standings_file(request: HttpRequest, event: Event) -> HttpResponse:
    sheet = _begun(event)
    figures = ["tables", "points", "difference", *(["opposition"] if sheet.system == System.SWISS else [])]
    rows = (
        [
            sheet.places.get(row.entrant, ""),
            *(as_text(sheet.names[player.pk]) for player in sheet.people_at([row.entrant])),
            *(getattr(row, name) for name in figures),
            *([f"{float(row.percent):.2f}"] if event.shared_deals else []),
        ]
        for row in sheet.standings
    )
    people = ["player", "partner"][: sheet.entrant_size]
    return csv_file("standings", ["place", *people, *figures, *(["percent"] if event.shared_deals else [])], rows)


@noindex
@require_safe
@event_view(Right.FOLLOW)
def record_file(request: HttpRequest, event: Event) -> HttpResponse:
    text = json.dumps(_begun(event).record(), ensure_ascii=False)
    return HttpResponse(text, "application/json", headers={"Content-Disposition": 'attachment; filename="event.json"'})
