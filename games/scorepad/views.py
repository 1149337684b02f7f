"""The scorepad's pages. Whoever has a pad's link can follow it."""

import secrets

from django import forms
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.forms import NameField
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
from games.rules import Rules
from games.rules.board import COURTS
from games.rules.seats import left_of

from . import pads, scoring
from .access import Right, may, scorepad_for

RECENT = 5
PLACES = (
    gettext_lazy("First to call"),
    gettext_lazy("On their right"),
    gettext_lazy("The caller's partner"),
    gettext_lazy("The dealer, on their left"),
)
WAYS = {
    scoring.ROUND: gettext_lazy("Won the round"),
    scoring.COURT: gettext_lazy("Gave a Court"),
    scoring.BAYASI: gettext_lazy("Made a bayasi"),
    scoring.BROKE_BAYASI: gettext_lazy("Broke a bayasi"),
}


class NamesForm(forms.Form):
    name0, name1, name2, name3 = NameField(), NameField(), NameField(), NameField()

    def __init__(self, data: QueryDict | None, names: list[str]) -> None:
        super().__init__(data, initial={f"name{seat}": name for seat, name in enumerate(names)})
        for field, label in zip(self.fields.values(), PLACES, strict=True):
            field.label, field.widget.attrs["autocomplete"] = label, "off"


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
        return redirect(Scorepad.objects.create(owner=owner, **chosen))
    context = {"heading": _("Scorepad"), "submit": _("Start scoring"), "back": reverse("home")}
    return render(request, "scorepad/start.html", context | {"form": form, "names": names, "recent": recent})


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
    context = {
        "pad": pad,
        "title": rules_title(rules),
        "lines": describe(rules),
        "target": rules.target,
        "score": [(names.pair(team), standing.score[team]) for team in (0, 1)],
        "verdict": "" if winner is None else sentence(_("%(team)s won the match"), team=names.pair(winner)),
        "dealer": names.name(left_of(standing.caller)),
        "caller": names.name(standing.caller),
        "leads": rules.trump == "first_cut",
        "why": next_call(rules, rounds[-1].score.call_reason, names.name(standing.caller)) if rounds else "",
        "rounds": [_row(names, round) for round in rounds],
        "may_edit": may(pad, request.user.pk, Right.CHANGE),
        "ways": [(way, WAYS[way]) for way in scoring.ways_to_win(rules)],
        "tap_id": secrets.token_hex(6),
        "own_club": next((club for club in clubs if club.pk == pad.club_id), None),
        "clubs": clubs if pad.club_id is None and may(pad, request.user.pk, Right.CHANGE) else [],
        "share": Share.of(request, pad.get_absolute_url(), _("Follow the score of our game of Rung:")),
    }
    return render(request, "scorepad/pad.html", context)


@require_POST
def tap(request: HttpRequest, pad_id: str) -> HttpResponse:
    if (user := known_user(request)) is None:
        raise Forbidden(_("Only whoever keeps this score can change it."))
    SCOREPAD_TAPS_BY_USER.spend(user.pk)
    if not (tap_id := request.POST.get("tap", "")[:40]).isalnum():
        raise Refused(_("That is not a result under these rules."))
    pads.tap(pad_id, user.pk, tap_id, request.POST.get("do", ""))
    return redirect("scorepad", pad_id.lower())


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
