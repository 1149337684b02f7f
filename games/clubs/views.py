"""The ways into a club, and its own page."""

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.forms import GuestNameForm
from accounts.guests import known_user, needs_a_name, user_or_new_guest
from accounts.models import User
from accounts.personal_links import end_keepers_power
from courtpiece_site.core.addresses import shareable_origin
from courtpiece_site.core.errors import problem
from courtpiece_site.core.limits import CLUB_CHANGES_BY_USER
from courtpiece_site.core.methods import get_or_post
from courtpiece_site.core.sharing import Share
from games.display.rules_text import describe, rules_title
from games.live.table import Table
from games.models import Club, ClubPlayer, Kind, Notice
from games.room_base import access as room_access
from games.room_base.setup import Setup
from games.rules import Rules

from . import membership, night_sharing, nights, seating
from .access import Right, club_view
from .forms import NewClubForm
from .founding import found_from
from .ledger import Ledger
from .membership import State
from .mode import call_of
from .news import Admitted
from .night_news import CanPlayNow, NightSoon, TableNeedsOne
from .presence import around, tables_of, until_when

RECENT = 5


def found_by_form(request: HttpRequest, form: NewClubForm) -> Club:
    founder, name = user_or_new_guest(request, form.cleaned_data.get("name", "")), form.cleaned_data["club_name"]
    with transaction.atomic():
        # A form that is sent twice founds one club, even if both arrive at once.
        User.require_lock(founder.pk)
        same = Club.objects.filter(name=name, players__user=founder, players__is_keeper=True).first()
        club = same or membership.found(founder, name, Setup.last_of(founder, Kind.FRIENDS).as_played())
        end_keepers_power(request, unless_of=club.pk)
    return club


@require_POST
@room_access.room_view(room_access.Right.FOUND_A_CLUB)
def found(request: HttpRequest, table: Table) -> HttpResponse:
    with transaction.atomic():
        club = found_from(table.room, request.user.pk or 0)
        end_keepers_power(request, unless_of=club.pk)
    return redirect(club)


@never_cache
@get_or_post
def by_link(request: HttpRequest, link: str, rest: str = "") -> HttpResponse:
    """Opening it changes nothing, since chat apps fetch links."""
    club, user = Club.objects.filter(link=link.lower()).first(), known_user(request)
    if club is None:
        message = _("This link is not a club's, or has been replaced. Ask a member for the new one.")
        return problem(request, message, status=404)
    player = club.players.filter(user=user).first() if user else None
    asks_name = needs_a_name(request) and not (player and "decline" in request.POST)
    form = GuestNameForm(request.POST if request.method == "POST" else None) if asks_name else None
    if request.method == "POST" and (form is None or form.is_valid()):
        user = user_or_new_guest(request, form.cleaned_data["name"] if form else "")
        CLUB_CHANGES_BY_USER.spend(user.pk)
        with transaction.atomic():
            User.require_lock(user.pk)
            with membership.changing(club.pk) as club:
                if "decline" in request.POST:
                    membership.turn_down(club, user)
                    return redirect("home")
                membership.ask_to_join(club, user)
            end_keepers_power(request, unless_of=club.pk)
        return redirect(club.invitation)
    if player and player.is_member:
        return redirect(club)
    context = {
        "club": club,
        "form": form,
        "state": player.state if player else "",
        "headline": _("Play Rung with %(club)s") % {"club": f"\u2068{club.name}\u2069"},
        "origin": shareable_origin(request)[0],
    }
    return render(request, "clubs/link.html", context)


@never_cache
@require_safe
def asking(request: HttpRequest, link: str) -> HttpResponse:
    """Polled by somebody who waits for a keeper's answer."""
    waiting = ClubPlayer.objects.filter(club__link=link, user=request.user.pk or 0, state=State.ASKING).exists()
    return HttpResponse(status=204, headers={} if waiting else {"HX-Refresh": "true"})


@require_safe
@club_view(Right.USE)
def club_page(request: HttpRequest, club: Club, player: ClubPlayer) -> HttpResponse:
    ledger, rules = Ledger(club), Rules.from_dict(club.setup["rules"])
    context = {
        "player": player,
        **_tables(club, player),
        **_night(request, club, player),
        "title": rules_title(rules, club.rules_name),
        "lines": describe(rules),
        "share": Share.of(request, *call_of(club)),
        "court": ledger.last_court(),
        "results": [ledger.entry(line) for line in ledger.results()[:RECENT]],
        "asking": [each for each in ledger.players.values() if each.state == State.ASKING and player.is_keeper],
    }
    return render(request, "clubs/club.html", context)


@require_safe
@club_view(Right.USE)
def who_is_there(request: HttpRequest, club: Club, player: ClubPlayer) -> HttpResponse:
    return render(request, "clubs/tables.html", _tables(club, player))


def _tables(club: Club, player: ClubPlayer) -> dict[str, object]:
    context = {"club": club, "tables": tables_of(club), "no_seats": [None] * 4}
    return context | {"around": around(club, player), "can_play_until": until_when(player)}


def _night(request: HttpRequest, club: Club, player: ClubPlayer) -> dict[str, object]:
    tonight = nights.next_nights([player]).get(club.pk)
    return {
        "tonight": tonight,
        "night_share": tonight and Share.of(request, club.invitation, night_sharing.message(tonight)),
        "called_off": [
            (night, Share.of(request, club.get_absolute_url(), night_sharing.called_off_message(night)))
            for night in nights.coming(club).filter(called_off=True).select_related("club__plan")
        ],
    }


@require_POST
@club_view(Right.USE)
def sit(request: HttpRequest, club: Club, player: ClubPlayer) -> HttpResponse:
    assert player.user
    # Whoever sits down knows by now that they were admitted, and needs no calling.
    known = (Admitted, NightSoon, TableNeedsOne, CanPlayNow)
    about_the_club = Notice.objects.filter(user=player.user, topic__startswith=f"club {club.pk} ")
    about_the_club.filter(event__in=[kind.event for kind in known]).delete()
    return redirect(seating.sit(club, player.user, request.POST.get("table", "")))
