"""The ledger's page, its export, striking a match, and entering a scorepad in it."""

from itertools import chain

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from courtpiece_site.core.addresses import own_address
from courtpiece_site.core.limits import EXPORTS_BY_USER
from courtpiece_site.core.methods import get_or_post
from courtpiece_site.core.refusals import Forbidden, Refused
from courtpiece_site.core.spreadsheets import as_text, csv_file
from games.models import Club, ClubPlayer
from games.scorepad import access as pad_access
from games.scorepad import pads

from . import entries, strikes, sums
from .access import Right, club_view
from .forms import EntryForm
from .ledger import Ledger
from .periods import PERIODS
from .summary import share_of_tonight
from .sums import FIGURES, struck_in

PLAYERS_SHOWN, PAIRS_SHOWN, RESULTS_A_PAGE, SWEEPS_SHOWN = 12, 10, 10, 3


def _period(request: HttpRequest) -> str:
    return period if (period := request.GET.get("period", "")) in PERIODS else "all"


@require_safe
@club_view(Right.USE)
def ledger_page(request: HttpRequest, club: Club, player: ClubPlayer) -> HttpResponse:
    matches = "all" if request.GET.get("matches") == "all" else "people"
    ledger = Ledger(club, _period(request), people_only=matches == "people")
    chosen = next((pk for pk in ledger.players if str(pk) == request.GET.get("player")), None)
    results, only_struck = ledger.results(), "struck" in request.GET
    counts = sums.counts(ledger.selection)
    pages = Paginator(results.filter(struck_in(club.pk)) if only_struck else results, RESULTS_A_PAGE)
    pages.count = counts.struck if only_struck else counts.results
    page = pages.get_page(request.GET.get("page"))
    players, court = ledger.of_players(), ledger.last_court()
    context = {
        "club": club,
        "player": player,
        "period": ledger.period,
        "periods": PERIODS.items(),
        "matches": matches,
        "here": "?" + urlencode({"period": ledger.period} | ({} if ledger.people_only else {"matches": "all"})),
        "with_computers": counts.with_computers,
        "court": court,
        "sweeps": ledger.sweeps(SWEEPS_SHOWN),
        "players": players if "everyone" in request.GET else players.leaders(PLAYERS_SHOWN, player),
        "pairs": ledger.of_pairs(PAIRS_SHOWN),
        "champions": list(ledger.champions().items()),
        "share": share_of_tonight(request, ledger, players, court) if ledger.period == "tonight" else None,
        "chosen": chosen and ledger.names[chosen],
        "against": chosen and ledger.against(chosen),
        "struck": counts.struck,
        "only_struck": only_struck,
        "page": page,
        "results": [ledger.entry(line) for line in page],
    }
    return render(request, "clubs/ledger.html", context)


@require_POST
@club_view(Right.MANAGE)
def strike(request: HttpRequest, club: Club, player: ClubPlayer) -> HttpResponse:
    action, _space, source_id = request.POST.get("do", "").partition(" ")
    if action not in ("strike", "put-back") or not source_id.isalnum():
        raise Refused(_("That match is no longer in the ledger."))
    if action == "strike":
        strikes.strike(player, source_id)
        messages.success(request, _("The match is struck, and the members have been told."))
    else:
        strikes.put_back(player, source_id)
        messages.success(request, _("The match counts again, and the members have been told."))
    return redirect(own_address(request.POST.get("next", ""), reverse("ledger", args=[club.pk])))


@require_safe
@club_view(Right.USE)
def export(request: HttpRequest, club: Club, player: ClubPlayer) -> HttpResponse:
    """The totals, or with ?of=results every result. The headings are in English, for programs.

    It has every match, unless ?matches= asks for those that the page counts. Only then has it a column for draws,
    since programs may count on the others' places.
    """
    EXPORTS_BY_USER.spend(player.user_id)
    matches = request.GET.get("matches")
    as_on_the_page = matches in ("people", "all")
    ledger = Ledger(club, _period(request), people_only=matches == "people", with_struck=not as_on_the_page)
    drawn = ["drawn"] if as_on_the_page else []
    if request.GET.get("of") != "results":
        totals = chain(*ledger.by_player_and_pair())
        rows = (
            [as_text(total.names[0]), as_text("".join(total.names[1:])), *total.figures[: len(FIGURES) + len(drawn)]]
            for total in totals
        )
        return csv_file("ledger", ["player", "partner", *FIGURES, *drawn], rows)
    figures = ("won", "points", "points_against", *FIGURES[2:])
    results = (
        [
            timezone.localdate(entry.line.at),
            *map(as_text, entry.ours + entry.theirs),
            *(getattr(entry.line, name) for name in figures),
            int(entry.line.scorepad_id is not None),
            *(getattr(entry.line, name) for name in drawn),
        ]
        for entry in map(ledger.entry, (ledger.results() & ledger.selection.lines()).iterator())
    )
    return csv_file(
        "results", ["date", "player", "partner", "opponent", "other_opponent", *figures, "real_cards", *drawn], results
    )


@get_or_post
@club_view(Right.USE)
def enter(request: HttpRequest, club: Club, player: ClubPlayer, pad_id: str) -> HttpResponse:
    posted = request.method == "POST"
    pad = pad_access.scorepad_for(pad_id, player.user_id, pad_access.Right.CHANGE, lock=posted)
    if pad.club_id not in (None, club.pk):
        raise Forbidden(_("This match is already in a ledger. Whoever kept its score, or a keeper, can change that."))
    form = EntryForm(request.POST if posted else None, Ledger(club), pad)
    if "withdraw" in request.POST:
        pad.club, pad.players = None, []
    elif form.is_valid():
        entries.name_players(pad, club, form.cleaned_data.values())
    else:
        return render(request, "clubs/enter.html", {"club": club, "pad": pad, "form": form})
    pads.save(pad)
    return redirect("ledger", club.pk)
