"""Entering an online tournament, alone or as somebody's partner; checking in; and withdrawing."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.forms import GuestNameForm
from accounts.guests import known_user, needs_a_name, user_or_new_guest
from accounts.models import User
from courtpiece_site.core.limits import EVENT_ENTRIES_BY_USER
from courtpiece_site.core.methods import get_or_post
from courtpiece_site.core.refusals import Refused
from games.models import Event

from . import entries
from .access import Right, entrant_by_key, event_view
from .board import Board
from .changing import changing
from .sheet import Sheet
from .views import page_context, render_event


def name_form(request: HttpRequest) -> GuestNameForm | None:
    return GuestNameForm(request.POST if request.method == "POST" else None) if needs_a_name(request) else None


def _entering(request: HttpRequest, event: Event, form: GuestNameForm | None) -> User:
    if event.ended_at or not event.is_online:
        raise Refused(_("This tournament takes no entries."))
    user = user_or_new_guest(request, form.cleaned_data["name"] if form else "")
    EVENT_ENTRIES_BY_USER.spend(user.pk)
    return user


@require_POST
@event_view(Right.FOLLOW)
def enter(request: HttpRequest, event: Event) -> HttpResponse:
    if request.POST.get("answer") == "leave":
        return _leave(request, event)
    if (form := name_form(request)) and not form.is_valid():
        return render_event(request, event, form)
    user = _entering(request, event, form)
    with changing(event.pk) as event:
        entries.enter(Sheet(event), user)
    return redirect(event)


def _leave(request: HttpRequest, event: Event) -> HttpResponse:
    if (user := known_user(request)) and event.is_online:
        EVENT_ENTRIES_BY_USER.spend(user.pk)
        with changing(event.pk) as event:
            if own := (sheet := Sheet(event)).player_of(user.pk):
                entries.leave(sheet, own)
    return redirect(event)


@get_or_post
@event_view(Right.FOLLOW)
def partner(request: HttpRequest, event: Event, entrant_id: int, key: str) -> HttpResponse:
    sheet, form = Sheet(event), name_form(request)
    if (own := sheet.player_of(request.user.pk)) and own.entrant_id == entrant_id:
        return redirect(event)
    entrant = entrant_by_key(sheet, entrant_id, key, online=True)
    if request.method != "POST" or (form and not form.is_valid()):
        board = Board(sheet)
        context = {"name_form": form, "names": board.names(sheet.people_of(entrant))}
        return render(request, "events/partner.html", page_context(request, board) | context)
    user = _entering(request, event, form)
    with changing(event.pk) as event:
        sheet = Sheet(event)
        entries.join(sheet, entrant_by_key(sheet, entrant_id, key, online=True), user)
    return redirect(event)
