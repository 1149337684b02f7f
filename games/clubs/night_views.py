"""The pages of a club's nights."""

from datetime import UTC, datetime, time, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST, require_safe

from courtpiece_site.core.addresses import own_address, shareable_origin
from courtpiece_site.core.limits import NIGHT_CHANGES_BY_CLUB
from courtpiece_site.core.methods import get_or_post
from courtpiece_site.core.refusals import Refused
from courtpiece_site.core.zones import city_of, zone_choices
from games.display.day_field import use_own_calendar
from games.models import Club, ClubPlayer, Night, NightPlan

from . import calls, night_sharing, nights
from .access import Right, club_view

FURTHEST = timedelta(days=366)


class MoveForm(forms.Form):
    day = forms.DateField(label=gettext_lazy("Day"), widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))
    time = forms.TimeField(label=gettext_lazy("Time"), widget=forms.TimeInput({"type": "time"}, "%H:%M"))

    def __init__(self, data: Any, zone: str, at: datetime) -> None:
        local = at.astimezone(ZoneInfo(zone))
        super().__init__(data, initial={"day": local.date(), "time": local.time(), "zone": zone})
        self.usual_zone = zone
        use_own_calendar(self["day"])

    def clean(self) -> None:
        said, now = self.cleaned_data, timezone.now()
        if not self.errors:
            start = datetime.combine(said["day"], said["time"], ZoneInfo(said.get("zone", self.usual_zone)))
            if not now < start < now + FURTHEST:
                raise forms.ValidationError(_("Choose a time that is still to come, and within a year."))
            said["starts_at"] = start.astimezone(UTC)


class PlanForm(MoveForm):
    weekly = forms.BooleanField(label=gettext_lazy("Every week"), required=False, initial=True)
    zone = forms.ChoiceField(
        label=gettext_lazy("By the clocks of"),
        help_text=gettext_lazy("Each member sees it in their own time."),
        choices=zone_choices,
    )


@get_or_post
@club_view(Right.MANAGE)
def plan_page(request: HttpRequest, club: Club, player: ClubPlayer) -> HttpResponse:
    plan, ahead = NightPlan.objects.filter(club=club).first(), list(nights.coming(club))
    if "end" in request.POST:
        nights.end_plan(player)
        return redirect(club)
    zone = plan.zone if plan else player.zone or settings.TIME_ZONE
    tomorrow = datetime.combine(timezone.localdate() + timedelta(days=1), time(20), ZoneInfo(zone))
    usual = next((night.planned_at for night in ahead if night.planned_at > timezone.now()), tomorrow)
    form = PlanForm(request.POST if request.method == "POST" else None, zone, usual)
    form.initial["weekly"] = plan.weekly if plan else True
    if not form.is_valid():
        return render(request, "clubs/night_plan.html", {"club": club, "form": form, "plan": plan, "ahead": ahead})
    NIGHT_CHANGES_BY_CLUB.spend(club.pk)
    said = form.cleaned_data
    nights.set_plan(
        player, NightPlan(zone=said["zone"], first_day=said["day"], time=said["time"], weekly=said["weekly"])
    )
    messages.success(request, _("Club night is set, and the members have been told."))
    return redirect(club)


@get_or_post
@club_view(Right.MANAGE)
def change_night(request: HttpRequest, club: Club, player: ClubPlayer, night_id: int) -> HttpResponse:
    night, zone = _night(club, night_id), club.plan.zone
    form = MoveForm(request.POST if request.method == "POST" else None, zone, night.starts_at)
    if "off" not in request.POST and not form.is_valid():
        context = {"club": club, "night": night, "form": form, "city": city_of(zone)}
        return render(request, "clubs/night_change.html", context)
    NIGHT_CHANGES_BY_CLUB.spend(club.pk)
    if "off" in request.POST:
        nights.call_off(player, night)
    else:
        nights.move(player, night, form.cleaned_data["starts_at"])
    messages.success(request, _("That night is changed, and those who had answered have been told."))
    return redirect(club)


@require_POST
@club_view(Right.USE)
def answer(request: HttpRequest, club: Club, player: ClubPlayer, night_id: int) -> HttpResponse:
    nights.answer(player, _night(club, night_id), request.POST.get("answer", ""))
    return redirect(own_address(request.POST.get("next", ""), club.get_absolute_url()))


@require_safe
@club_view(Right.USE)
def calendar(request: HttpRequest, club: Club, player: ClubPlayer) -> HttpResponse:
    if (plan := NightPlan.objects.filter(club=club).first()) is None:
        raise Http404
    file = night_sharing.calendar(plan, shareable_origin(request)[0] + club.get_absolute_url())
    headers = {"Content-Disposition": 'attachment; filename="club-night.ics"'}
    return HttpResponse(file, "text/calendar; charset=utf-8", headers=headers)


@require_POST
@club_view(Right.USE)
def can_play(request: HttpRequest, club: Club, player: ClubPlayer) -> HttpResponse:
    (calls.take_back if "no" in request.POST else calls.say_can_play)(player)
    return redirect(club)


def _night(club: Club, night_id: int) -> Night:
    if (night := nights.coming(club).filter(pk=night_id).first()) is None:
        raise Refused(_("That night has been called off, or is over."))
    return night
