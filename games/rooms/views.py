"""The ways to open a room."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.forms import GuestNameForm
from accounts.guests import known_user, needs_a_name, user_or_new_guest
from courtpiece_site.core.methods import get_or_post
from games.models import Kind
from games.room_base.forms import SetupForm
from games.room_base.opening import open_room
from games.room_base.setup import Setup
from games.rules import PRESETS

from .online import find_a_seat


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


@require_POST
def online(request: HttpRequest) -> HttpResponse:
    return redirect(find_a_seat(user_or_new_guest(request)))
