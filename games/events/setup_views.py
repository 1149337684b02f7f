"""Setting a tournament up, and changing its settings."""

from datetime import timedelta

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.guests import known_user, user_or_new_guest
from accounts.models import User
from courtpiece_site.core.limits import EVENTS_BY_USER
from courtpiece_site.core.methods import get_or_post
from courtpiece_site.core.refusals import Forbidden, Refused
from games.models import Club, ClubPlayer, Event
from games.notices.sending import notify_each
from games.room_base.setup import usual_rules
from games.rules import Rules

from . import entries, listing, log, news, planning, scheduling
from .access import Right, event_view
from .forms import EventForm, SizeForm
from .sheet import Sheet

MOST_UNFINISHED = 10
SENT_TWICE = timedelta(seconds=10)


@never_cache
@require_safe
def events(request: HttpRequest) -> HttpResponse:
    user = known_user(request)
    own = listing.own_events(user) if user else Event.objects.none()
    known = own | Event.objects.filter(is_public=True)
    context = {"events": listing.unfinished(known), "titles": listing.titles_in(known), "form": SizeForm()}
    return render(request, "events/events.html", context)


@never_cache
@get_or_post
def new(request: HttpRequest) -> HttpResponse:
    """The first questions are answered in the address, and the rest in a form that follows from them."""
    club, size = _club(request), SizeForm(request.GET if "people" in request.GET else None)
    if not size.is_valid():
        return render(request, "events/size.html", {"form": size, "club": club})
    people, online = size.cleaned_data["people"], size.cleaned_data["where"] == "online"
    rules = Rules.from_dict(club.setup["rules"]) if club else usual_rules()
    plans = planning.plans(people, size.cleaned_data["minutes"], rules, online=online)
    event = Event(club=club, system=plans[0].system, options=rules.to_dict(), expected=people, is_online=online)
    event.name, event.with_computers = _("Rung tournament"), online
    form = EventForm(request.POST if request.method == "POST" else None, event, plans)
    if not form.is_valid():
        return render(request, "events/new.html", {"form": form, "event": event, "club": club})
    vars(event).update(form.columns, starts_at=form.starts_at, next_at=form.starts_at)
    event = _create(user_or_new_guest(request), event)
    return redirect("event_desk" if online else "event_names", event.pk)


def _club(request: HttpRequest) -> Club | None:
    if not (club_id := request.GET.get("club")):
        return None
    own = ClubPlayer.objects.filter(user=request.user.pk or 0, state=ClubPlayer.State.MEMBER).select_related("club")
    if (club := next((each.club for each in own if each.club_id == club_id), None)) is None:
        raise Forbidden(_("A club's pages are for its members. Ask one of them for its link."))
    return club


@transaction.atomic
def _create(user: User, event: Event) -> Event:
    User.require_lock(user.pk)
    own = Event.objects.filter(organisers__user=user, ended_at=None)
    alike = own.filter(name=event.name, is_online=event.is_online, club=event.club, system=event.system, version=0)
    if just_made := alike.filter(changed_at__gt=event.changed_at - SENT_TWICE).first():
        return just_made
    if own.count() >= MOST_UNFINISHED:
        words = _("You can organise %(count)d tournaments at once. Finish one, or call it off.")
        raise Refused(words % {"count": MOST_UNFINISHED})
    EVENTS_BY_USER.spend(user.pk)
    event.named_by = user
    event.save()
    event.organisers.create(user=user)
    if event.club:
        members = event.club.players.filter(state=ClubPlayer.State.MEMBER).exclude(user=user).exclude(user=None)
        notify_each(list(members.values_list("user", flat=True)), news.SetAtClub(event))
    return event


@get_or_post
@event_view(Right.ORGANISE)
def settings(request: HttpRequest, event: Event) -> HttpResponse:
    form, actor = EventForm(request.POST if request.method == "POST" else None, event), known_user(request)
    if not form.is_valid():
        return render(request, "events/settings.html", {"form": form, "event": event})
    if form.has_changed():
        if form.columns["name"] != event.name:
            event.named_by = actor
        vars(event).update(form.columns)
        if not event.began_at and not event.ended_at:
            entries.fit_to_system(Sheet(event))
            scheduling.set_start(event, form.starts_at)
        log.write(event, "changed", actor)
    return redirect("event_desk", event.pk)
