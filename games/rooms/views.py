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
from courtpiece_site.core.methods import get_or_post
from games.display.rules_text import stored_title
from games.live.modes import kinds_where, mode_of
from games.models import Kind
from games.rules import PRESETS, team_of

from .forms import SetupForm
from .opening import RUNNING_MATCHES_A_USER, open_room, rooms_of
from .setup import Setup

# A host's rematch can take a player past their own limit.
MOST_RUNNING, OTHER_ROOMS = 2 * RUNNING_MATCHES_A_USER, 3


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
    """Their running matches, and then the latest friends' rooms that would let them straight in."""
    running = list(rooms_of(user).exclude(match=None).select_related("match").order_by("-changed_at")[:MOST_RUNNING])
    seats = dict(user.seats.filter(room__closed_at=None).values_list("room_id", "number"))
    let_in = Q(room__in=list(seats)) | Q(unseated=True) | Q(room__watchers_allowed=True) | Q(room__host=user)
    memberships = (
        user.memberships.filter(let_in, left=False, removed=False, room__closed_at=None, room__set_aside_at=None)
        .filter(room__kind__in=kinds_where(lambda mode: mode.has_host))
        .exclude(room__in=running)
        .select_related("room__match")
        .order_by("-room__changed_at")
    )
    listed = running + [member.room for member in memberships[:OTHER_ROOMS]]
    entries: list[dict[str, object]] = []
    for room in listed:
        state = _("Room %(code)s") % {"code": room.code}
        if room in running and room.match:
            team = team_of(seats.get(room.pk, 0))
            state = _("Us %(ours)s, them %(theirs)s") % {
                "ours": room.match.score[team],
                "theirs": room.match.score[1 - team],
            }
        entries.append(
            {
                "code": room.code,
                "url": room.get_absolute_url(),
                "kind": mode_of(room.kind).label,
                "state": f"{stored_title(room.rules)} · {state}",
                "running": room in running,
                "can_give_up": mode_of(room.kind).can_give_up,
            }
        )
    return entries
