"""The home page, and the ways to open a room from it."""

from dataclasses import replace

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.forms import GuestNameForm
from accounts.guests import known_user, needs_a_name, user_or_new_guest
from accounts.models import User
from courtpiece_site.methods import get_or_post
from games.display.rules_text import rules_title
from games.models import Kind
from games.rules import PRESETS, Rules, team_of

from .forms import SetupForm
from .opening import RUNNING_MATCHES_A_USER, open_room, rooms_of
from .setup import Setup


@never_cache
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    user = known_user(request)
    context = {
        "choices": Setup.last_of(user, Kind.SOLO).brief(),
        "open_rooms": _open_rooms(user) if user else [],
    }
    return render(request, "rooms/home.html", context)


@get_or_post
def play(request: HttpRequest) -> HttpResponse:
    """A game against the computer. A POST with no choices in it starts one with the last ones."""
    chosen = request.POST if "preset" in request.POST else None
    setup = Setup.last_of(known_user(request), Kind.SOLO)
    if preset := PRESETS.get(request.GET.get("preset", "")):
        setup = replace(setup, rules=preset.rules)
    form = SetupForm(chosen, setup, Kind.SOLO)
    if request.method == "POST" and (chosen is None or form.is_valid()):
        return redirect(open_room(user_or_new_guest(request), Kind.SOLO, form.setup))
    context = {"form": form, "heading": _("Play vs computer"), "submit": _("Play"), "back": reverse("home")}
    return render(request, "rooms/setup.html", context)


@get_or_post
def invite(request: HttpRequest) -> HttpResponse:
    form = GuestNameForm(request.POST if "name" in request.POST else None)
    if request.method == "POST" and (form.is_valid() or not needs_a_name(request)):
        host = user_or_new_guest(request, form.cleaned_data["name"] if form.is_valid() else "")
        return redirect(open_room(host, Kind.FRIENDS, Setup.last_of(host, Kind.FRIENDS)))
    if request.method == "POST" and not form.is_bound:
        return redirect("invite")
    return render(request, "rooms/name.html", {"form": form})


def _open_rooms(user: User) -> list[dict[str, object]]:
    rooms = rooms_of(user).select_related("match").order_by("-changed_at")
    lobby = rooms.filter(match=None).values_list("pk", flat=True).first()
    listed = rooms.filter(Q(match__isnull=False) | Q(pk=lobby))[: RUNNING_MATCHES_A_USER + 1]
    seats = dict(user.seats.filter(room__in=list(listed)).values_list("room_id", "number"))
    entries: list[dict[str, object]] = []
    for room in listed:
        state = _("Room %(code)s") % {"code": room.code}
        if room.match:
            team = team_of(seats.get(room.pk, 0))
            state = _("Us %(ours)s, them %(theirs)s") % {
                "ours": room.match.score[team],
                "theirs": room.match.score[1 - team],
            }
        entries.append(
            {
                "code": room.code,
                "url": room.get_absolute_url(),
                "kind": room.get_kind_display(),
                "state": f"{rules_title(Rules.from_dict(room.rules))} · {state}",
                "solo": room.kind == Kind.SOLO,
            }
        )
    return entries
