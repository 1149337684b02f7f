"""The scorepad's pages. Whoever has a pad's link can follow it."""

from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.guests import known_user, user_or_new_guest
from accounts.models import User
from courtpiece_site.core.limits import SCOREPAD_TAPS_BY_USER, SCOREPADS_BY_USER
from courtpiece_site.core.methods import get_or_post
from courtpiece_site.core.refusals import Forbidden, Refused
from courtpiece_site.core.sharing import Share
from games.display.rules_text import describe
from games.models import Club, Kind, Scorepad
from games.room_base.forms import SetupForm
from games.room_base.setup import Setup, usual_rules
from games.rules import Rules

from . import pads
from .access import Right, may, scorepad_for
from .forms import BegunForm, NamesForm, TapForm
from .sheet import sheet_of

RECENT = 5


@never_cache
@get_or_post
def start(request: HttpRequest) -> HttpResponse:
    user, data = known_user(request), request.POST if request.method == "POST" else None
    recent = list(user.scorepads.order_by("-changed_at")[:RECENT]) if user else []
    club = _own_clubs(user).filter(pk=request.GET.get("club", "")).first()
    rules = Rules.from_dict(club.setup["rules"]) if club else recent[0].rules if recent else usual_rules()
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


@require_POST
def begun_offline(request: HttpRequest) -> HttpResponse:
    """A pad that was begun with no network, and its rounds so far. Sent twice, it is still one pad."""
    if not (form := BegunForm(request.POST)).is_valid():
        raise Refused(_("That is not a result under these rules."))
    owner, said = user_or_new_guest(request), form.cleaned_data
    SCOREPADS_BY_USER.spend(owner.pk)
    pad_id = salted_hmac("games.scorepad.begun", f"{owner.lasting_id} {said['key']}").hexdigest()[:16]
    with transaction.atomic():
        columns = {"owner": owner, "names": form.names, "options": said["game"].to_dict()}
        pad = pads.locked(Scorepad.objects.get_or_create(pk=pad_id, defaults=columns)[0].pk)
        pads.fill_in(pad, said["rounds"].split(",") if said["rounds"] else [])
    return redirect(pad)


@never_cache
@require_safe
def scorepad(request: HttpRequest, pad_id: str) -> HttpResponse:
    pad, user = scorepad_for(pad_id, request.user.pk, Right.FOLLOW), known_user(request)
    # A page that is following asks again and again.
    if request.GET.get("since") == str(pad.version):
        return HttpResponse(status=204)
    may_edit, clubs = may(pad, request.user.pk, Right.CHANGE), list(_own_clubs(user))
    sheet = sheet_of(pad, may_edit=may_edit)
    context = sheet | {
        "sheet": sheet,
        "lines": describe(pad.rules),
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


def _own_clubs(user: User | None) -> QuerySet[Club]:
    return Club.objects.filter(players__user=user, players__state="member") if user else Club.objects.none()


def _names_in(club: Club | None) -> list[str]:
    """To offer as names are typed."""
    players = club.players.filter(state__in=("member", "relative")).select_related("user") if club else ()
    return sorted({player.name for player in players})
