"""The scorepad's pages. Whoever has a pad's link can follow it."""

import secrets

from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.guests import known_user, user_or_new_guest
from accounts.models import User
from courtpiece_site.core.limits import SCOREPAD_TAPS_BY_USER, SCOREPADS_BY_USER
from courtpiece_site.core.methods import get_or_post
from courtpiece_site.core.refusals import Forbidden, Refused
from courtpiece_site.core.sharing import Share
from games.display.drawing import sentence
from games.display.rules_text import describe, rules_title
from games.display.scene import Names, Player
from games.display.scoreboard import next_call, outcome_name
from games.models import Club, Kind, Scorepad
from games.room_base.forms import SetupForm
from games.room_base.setup import Setup
from games.rules import SEATS, Rules
from games.rules.board import COURTS
from games.rules.seats import left_of

from . import pads, scoring
from .access import Right, may, scorepad_for
from .forms import NamesForm, TapForm

RECENT = 5
WAYS = {
    scoring.ROUND: gettext_lazy("Won the round"),
    scoring.COURT: gettext_lazy("Gave a Court"),
    scoring.BAYASI: gettext_lazy("Made a bayasi"),
    scoring.BROKE_BAYASI: gettext_lazy("Broke a bayasi"),
}


@never_cache
@get_or_post
def start(request: HttpRequest) -> HttpResponse:
    user, data = known_user(request), request.POST if request.method == "POST" else None
    recent = list(user.scorepads.order_by("-changed_at")[:RECENT]) if user else []
    club = _own_clubs(user).filter(pk=request.GET.get("club", "")).first()
    rules = Rules.from_dict(club.setup["rules"]) if club else recent[0].rules if recent else Rules()
    names, form = NamesForm(data, recent[0].names if recent else []), SetupForm(data, Setup(rules), Kind.SOLO)
    if all([names.is_valid(), form.is_valid()]):
        owner = user_or_new_guest(request)
        SCOREPADS_BY_USER.spend(owner.pk)
        chosen = {"names": list(names.cleaned_data.values()), "options": form.setup.rules.to_dict()}
        with transaction.atomic():
            pad = Scorepad.objects.create(owner=owner, **chosen)
            if club:
                pads.scorepad_begun_at_club.send(Scorepad, pad=pad, club_id=club.pk)
        return redirect(pad)
    context = {"heading": _("Scorepad"), "submit": _("Start scoring"), "back": reverse("home")}
    return render(
        request,
        "scorepad/start.html",
        context | {"form": form, "names": names, "recent": recent, "club": club, "known": _names_in(club)},
    )


@never_cache
@require_safe
def scorepad(request: HttpRequest, pad_id: str) -> HttpResponse:
    pad, user = scorepad_for(pad_id, request.user.pk, Right.FOLLOW), known_user(request)
    # A page that is following asks again and again.
    if request.GET.get("since") == str(pad.version):
        return HttpResponse(status=204)
    rules, names = pad.rules, Names(tuple(map(Player, pad.shown_names)))
    rounds = scoring.scored(rules, pad.rounds)
    standing = scoring.standing_after(rounds)
    winner, clubs = standing.winner(rules), list(_own_clubs(user))
    may_edit = may(pad, request.user.pk, Right.CHANGE)
    context = {
        "pad": pad,
        "title": rules_title(rules),
        "lines": describe(rules),
        "target": rules.target,
        "score": [(names.pair(team), standing.score[team]) for team in (0, 1)],
        "verdict": "" if winner is None else _verdict(names, winner),
        "next_deal": _next_deal(rules, names, standing.caller),
        "why": next_call(rules, rounds[-1].score.call_reason, names.name(standing.caller)) if rounds else "",
        "rounds": [_row(names, round) for round in rounds],
        "may_edit": may_edit,
        "to_look_up": _to_look_up(pad, names) if may_edit else None,
        "last": scoring.as_tapped(pad.rounds[-1]) if rounds else "",
        "ways": [(way, WAYS[way]) for way in scoring.ways_to_win(rules)],
        "tap_id": secrets.token_hex(6),
        "own_club": next((club for club in clubs if club.pk == pad.club_id), None),
        "clubs": clubs if may_edit and pad.club_id is None else [],
        "share": Share.of(request, pad.get_absolute_url(), _("Follow the score of our game of Rung:")),
    }
    return render(request, "scorepad/pad.html", context)


@require_POST
def tap(request: HttpRequest, pad_id: str) -> HttpResponse:
    if (user := known_user(request)) is None:
        raise Forbidden(_("Only whoever keeps this score can change it."))
    SCOREPAD_TAPS_BY_USER.spend(user.pk)
    if not (form := TapForm(request.POST)).is_valid():
        raise Refused(_("That is not a result under these rules."))
    pads.apply(pad_id, user.pk, form.as_tap())
    return redirect("scorepad", pad_id.lower())


@never_cache
@get_or_post
def correct_names(request: HttpRequest, pad_id: str) -> HttpResponse:
    pad = scorepad_for(pad_id, request.user.pk, Right.CHANGE)
    if not (form := NamesForm(request.POST if request.method == "POST" else None, pad.names)).is_valid():
        return render(request, "scorepad/names.html", {"form": form, "pad": pad})
    SCOREPAD_TAPS_BY_USER.spend(request.user.pk)
    with transaction.atomic():
        pad = scorepad_for(pad_id, request.user.pk, Right.CHANGE, lock=True)
        pad.names = list(form.cleaned_data.values())
        pads.save(pad)
    return redirect(pad)


def _next_deal(rules: Rules, names: Names, caller: int) -> SafeString:
    leads = rules.trump == "first_cut"
    words = _("%(dealer)s deals, and %(caller)s leads.") if leads else _("%(dealer)s deals, and %(caller)s calls.")
    return sentence(words, dealer=names.name(left_of(caller)), caller=names.name(caller))


def _to_look_up(pad: Scorepad, names: Names) -> dict[str, object]:
    """With this the page can show the score while taps wait to be sent, though its script knows no rules."""
    steps = scoring.steps(pad.rules)
    return {
        "rounds": [*map(scoring.as_tapped, pad.rounds)],
        "first": next(iter(steps)),
        "steps": {
            state: {tap: (after, score.points, score.standing.caller) for tap, (after, score) in taps.items()}
            for state, taps in steps.items()
        },
        "target": pad.rules.target,
        "deals": [_next_deal(pad.rules, names, caller) for caller in SEATS],
        "verdicts": [_verdict(names, team) for team in (0, 1)],
    }


def _verdict(names: Names, team: int) -> SafeString:
    return sentence(_("%(team)s won the match"), team=names.pair(team))


def _row(names: Names, round: scoring.ScoredRound) -> dict[str, object]:
    score = round.score
    return {
        "number": round.number,
        "caller": names.name(round.caller),
        "winners": names.pair(round.winner),
        "outcome": outcome_name(score.outcome, score.seven_in_a_row),
        "scored": score.points,
        "ours": round.winner == 0,
        "court": score.outcome in COURTS,
    }


def _own_clubs(user: User | None) -> QuerySet[Club]:
    return Club.objects.filter(players__user=user, players__state="member") if user else Club.objects.none()


def _names_in(club: Club | None) -> list[str]:
    """To offer as names are typed."""
    players = club.players.filter(state__in=("member", "relative")).select_related("user") if club else ()
    return sorted({player.name for player in players})
