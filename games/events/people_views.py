"""The organiser's list of entrants, and the organisers themselves."""

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.guests import user_or_new_guest
from accounts.models import User
from courtpiece_site.core.methods import get_or_post
from courtpiece_site.core.refusals import Forbidden, Refused
from courtpiece_site.core.sharing import Share
from games.models import Entrant, Event, EventPlayer, Organiser
from games.notices.sending import notify

from . import entries, log, news
from .access import (
    Right,
    entrant_key,
    event_view,
    is_barred,
    organiser_ids,
    organiser_key,
    organiser_of,
    organises,
    require_key,
)
from .board import Board
from .changing import changing
from .entry_views import name_form
from .forms import LineField
from .sheet import Sheet, State

MOST_ORGANISERS = 10


@get_or_post
@event_view(Right.ORGANISE)
def people(request: HttpRequest, event: Event) -> HttpResponse:
    sheet, actor = Sheet(event), organiser_of(request)
    organisers = list(event.organisers.select_related("user"))
    if request.method == "POST":
        what, _space, chosen = request.POST.get("do", "").partition(" ")
        entrant = next((each for pk, each in sheet.entrants.items() if str(pk) == chosen), None)
        if what == "dismiss" and (organiser := next((each for each in organisers if str(each.pk) == chosen), None)):
            _dismiss(event, organiser, actor)
        elif what in ("remove", "back") and entrant and not event.ended_at:
            (entries.remove if what == "remove" else entries.bring_back)(sheet, entrant, actor)
        return redirect("event_people", event.pk) if organises(event, actor.pk) else redirect(event)
    board = Board(sheet)
    context = {
        "event": event,
        "sheet": sheet,
        "entrants": [board.entry(each) | _about(request, sheet, each) for each in sheet.entrants.values()],
        "organisers": [(each, _may_dismiss(event, each, actor)) for each in organisers],
        "share": Share.of(request, reverse("event_organise", args=[event.pk, organiser_key(event)])),
    }
    return render(request, "events/people.html", context)


def _about(request: HttpRequest, sheet: Sheet, entrant: Entrant) -> dict[str, object]:
    players, event = sheet.people_of(entrant), sheet.event
    link = reverse("event_entrant", args=[event.pk, entrant.pk, entrant_key(sheet, entrant)])
    return {
        "players": [(each.pk, sheet.names[each.pk]) for each in players],
        "is_removed": all(each.state == State.REMOVED for each in players),
        "share": None if event.is_online else Share.of(request, link, gettext("Your own link for entering results:")),
    }


def _may_dismiss(event: Event, organiser: Organiser, actor: User) -> bool:
    """An organiser may stand down while another remains, and may dismiss those who came after them."""
    if organiser.user_id == actor.pk:
        return bool(organiser_ids(event) - {actor.pk})
    return not event.organisers.filter(user=actor, pk__gt=organiser.pk).exists()


def _dismiss(event: Event, organiser: Organiser, actor: User) -> None:
    if not _may_dismiss(event, organiser, actor):
        raise Forbidden(gettext("You cannot remove an earlier organiser, or the last one."))
    organiser.delete()
    event.invitations += 1
    log.write(event, "organiser", actor)
    if organiser.user_id != actor.pk:
        notify(organiser.user_id, news.NoLongerOrganiser(event))


@get_or_post
@event_view(Right.FOLLOW)
def organise(request: HttpRequest, event: Event, key: str) -> HttpResponse:
    if organises(event, request.user.pk):
        return redirect("event_desk", event.pk)
    require_key(key, None if event.is_public else organiser_key(event))
    form = name_form(request)
    if request.method != "POST" or (form and not form.is_valid()):
        return render(request, "events/organise.html", {"event": event, "form": form})
    user = user_or_new_guest(request, form.cleaned_data["name"] if form else "")
    with changing(event.pk) as event:
        require_key(key, organiser_key(event))
        if is_barred(event, user.pk):
            raise Forbidden(gettext("You were taken out of this tournament or its club, so you cannot enter."))
        if event.organisers.count() >= MOST_ORGANISERS:
            raise Refused(gettext("A tournament can have %(count)d organisers.") % {"count": MOST_ORGANISERS})
        event.organisers.get_or_create(user=user)
        event.invitations += 1
        log.write(event, "organiser", user)
    return redirect("event_desk", event.pk)


class TypedForm(forms.Form):
    name = LineField(label=_("Name"))
    same_person = forms.BooleanField(label=_("It is the same person: only correct the spelling"), required=False)


class ReserveForm(forms.Form):
    reserve = forms.TypedChoiceField(label=_("Who takes their place?"), coerce=int, widget=forms.RadioSelect)


@get_or_post
@event_view(Right.ORGANISE)
def replace(request: HttpRequest, event: Event, player_id: int) -> HttpResponse:
    sheet, data = Sheet(event), request.POST if request.method == "POST" else None
    if (player := sheet.players.get(player_id)) is None:
        raise Http404
    if player.state == State.REPLACED:
        return redirect("event_people", event.pk)
    form = ReserveForm(data) if event.is_online else TypedForm(data)
    reserves = [each.pk for each in entries.reserves(sheet) if each.entrant_id != player.entrant_id]
    if isinstance(field := form.fields.get("reserve"), forms.ChoiceField):
        field.choices = [(pk, sheet.names[pk]) for pk in reserves]
    if not form.is_valid():
        context = {"event": event, "form": form, "name": sheet.names[player.pk], "reserves": reserves}
        return render(request, "events/replace.html", context)
    said, actor = form.cleaned_data, organiser_of(request)
    if not event.is_online:
        event.named_by = actor
    if said.get("same_person"):
        entries.respell(sheet, player, said["name"], actor)
    else:
        newcomer = sheet.players[said["reserve"]] if event.is_online else EventPlayer(typed_name=said["name"])
        entries.replace(sheet, player, newcomer, actor)
    return redirect("event_people", event.pk)
