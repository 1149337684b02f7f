"""Every staff action, and the one page that asks for its reason and then does it."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import Model
from django.forms import model_to_dict
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.models import Sanction, User
from courtpiece_site.core.addresses import own_address, shareable_origin
from courtpiece_site.core.methods import get_or_post
from courtpiece_site.core.refusals import Refused
from games.display.drawing import draw
from games.display.rules_text import PRESET_NAMES
from games.events.planning import MOST_ROUNDS, USUAL_ROUNDS
from games.models import Case, Club, DailyEntry, Event, Match, Member, Message, Notice, Room, Scorepad, WeeklyEvent
from games.models.event import MAX_EVENT_NAME
from games.moderation import (
    cases,
    club_actions,
    daily_actions,
    event_actions,
    hosting,
    log,
    player_actions,
    room_actions,
    voiding,
)
from games.moderation.forms import LineField
from games.operations.details import site_details

from .queries import cases_for, staff_of

HOURS = [("1", _("1 hour")), ("24", _("1 day")), ("168", _("1 week")), ("720", _("30 days"))]


def _length(choices: list[tuple[str, Any]], initial: str) -> forms.Field:
    return forms.TypedChoiceField(
        label=_("For how long?"),
        choices=choices,
        initial=initial,
        coerce=lambda hours: timedelta(hours=int(hours)) or None,
        widget=forms.RadioSelect,
    )


def _line(label: StrOrPromise, help: StrOrPromise = "") -> forms.Field:
    return LineField(label=label, help_text=help, widget=forms.TextInput({"autofocus": True, "dir": "auto"}))


class LoggedForm(forms.Form):
    reason = _line(_("Reason"), _("For the log. Players do not see it."))


class ToldForm(forms.Form):
    reason = _line(_("Reason"), _("Those affected will read this. Never say who reported."))


class MuteForm(ToldForm):
    length = _length(HOURS, "1")


class BanForm(ToldForm):
    length = _length([*HOURS, ("0", _("For good"))], "24")


class NameForm(ToldForm):
    handle_too = forms.BooleanField(label=_("Also replace the username that they sign in with"), required=False)


class ClubNameForm(ToldForm):
    relatives_too = forms.BooleanField(label=_("Also the names of relatives in its ledger"), required=False)


class EventNameForm(ToldForm):
    players_too = forms.BooleanField(label=_("Also the names that its organisers have typed"), required=False)


class NoticeForm(forms.Form):
    reason = _line(_("Notice"))


class AnnouncementForm(NoticeForm):
    length = _length(HOURS[:3], "1")


class DetailsForm(LoggedForm):
    name = LineField(40, label=_("The site's name"), required=False, widget=forms.TextInput({"dir": "auto"}))
    contact = LineField(
        200,
        label=_("How to reach you"),
        help_text=_("An e-mail address, a link or a phone number. Everyone sees it."),
        required=False,
        widget=forms.TextInput({"dir": "auto"}),
    )
    field_order = ["name", "contact"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial = model_to_dict(site_details())
        self.fields["reason"].widget.attrs.pop("autofocus")


class RankedHourForm(LoggedForm):
    ranked_hour = forms.TimeField(
        label=_("When it begins"), required=False, widget=forms.TimeInput({"type": "time"}, format="%H:%M")
    )
    field_order = ["ranked_hour"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial = {"ranked_hour": site_details().ranked_hour}
        self.fields["ranked_hour"].help_text = _in_site_zone()
        self.fields["reason"].widget.attrs.pop("autofocus")


class WeeklyEventForm(LoggedForm):
    name = LineField(MAX_EVENT_NAME, label=_("The tournament's name"), widget=forms.TextInput({"dir": "auto"}))
    weekday = forms.TypedChoiceField(label=_("Day"), choices=WEEKDAYS.items(), coerce=int)
    time = forms.TimeField(label=_("When it begins"), required=False, widget=forms.TimeInput({"type": "time"}, "%H:%M"))
    preset = forms.ChoiceField(label=_("Rules"), choices=PRESET_NAMES.items())
    length = forms.IntegerField(label=_("Number of rounds"), min_value=1, max_value=MOST_ROUNDS)
    shared_deals = forms.BooleanField(label=_("Shared deals"), required=False)
    field_order = ["name", "weekday", "time", "preset", "length", "shared_deals"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        usual = WeeklyEvent(name=gettext("Weekly open"), weekday=5, length=USUAL_ROUNDS, shared_deals=True)
        self.initial = model_to_dict(WeeklyEvent.objects.first() or usual)
        self.fields["time"].help_text = _in_site_zone()
        self.fields["reason"].widget.attrs.pop("autofocus")


def _in_site_zone() -> str:
    words = gettext("In the site's time zone, %(zone)s. Players see it in their own. Leave it empty to have none.")
    return words % {"zone": timezone.get_current_timezone_name()}


@dataclass(frozen=True)
class Action:
    title: StrOrPromise
    permission: str
    target: type[Model] | None
    run: Callable[..., str | None]
    """Called with the moderator, the target and the form's answers. It may return the path of a link to pass on."""
    form: type[forms.Form] = ToldForm
    replaces: str = ""
    """The kind of sanction that it takes the place of, if one is in force."""


NOTICE, SANCTION, ROOM, CASE = "games.post_notice", "games.sanction_player", "games.control_room", "games.close_case"
ACTIONS = {
    "announce": Action(_("Notice to everyone"), NOTICE, None, room_actions.announce, AnnouncementForm),
    "notice": Action(_("Post a notice"), NOTICE, Room, room_actions.post_notice, NoticeForm),
    "withdraw": Action(_("Take down"), NOTICE, Notice, room_actions.withdraw, LoggedForm),
    "remove-message": Action(_("Remove message"), SANCTION, Message, player_actions.remove_message),
    "mute": Action(_("Mute"), SANCTION, User, player_actions.mute, MuteForm, Sanction.Kind.MUTE),
    "remove-player": Action(_("Remove from the room"), SANCTION, Member, player_actions.remove_from_room),
    "reset-name": Action(_("Reset name"), SANCTION, User, player_actions.reset_name, NameForm),
    "ban": Action(_("Ban"), SANCTION, User, player_actions.ban, BanForm, Sanction.Kind.BAN),
    "lift": Action(_("Lift"), SANCTION, Sanction, player_actions.lift),
    "lock": Action(_("Lock the room"), ROOM, Room, room_actions.lock),
    "unlock": Action(_("Unlock the room"), ROOM, Room, room_actions.unlock),
    "close": Action(_("Close the room"), ROOM, Room, room_actions.close),
    "reset-club": Action(_("Reset its names"), ROOM, Club, club_actions.reset_names, ClubNameForm),
    "close-club": Action(_("Close the club"), ROOM, Club, club_actions.close),
    "reset-scorepad": Action(_("Reset its names"), ROOM, Scorepad, club_actions.reset_scorepad),
    "reset-event": Action(_("Reset its names"), ROOM, Event, event_actions.reset_names, EventNameForm),
    "call-off-event": Action(_("Call it off"), ROOM, Event, event_actions.call_off),
    "try-again": Action(_("Try the room again"), ROOM, Room, room_actions.try_again, LoggedForm),
    "reset-link": Action(_("Make a reset link"), "accounts.change_user", User, hosting.make_reset_link, LoggedForm),
    "site-details": Action(_("Name and contact"), "games.change_sitedetails", None, hosting.set_details, DetailsForm),
    "ranked-hour": Action(_("Ranked hour"), "games.change_sitedetails", None, hosting.set_ranked_hour, RankedHourForm),
    "weekly-event": Action(
        _("Weekly tournament"), "games.change_sitedetails", None, event_actions.set_weekly, WeeklyEventForm
    ),
    "void": Action(_("Void the match"), "games.void_match", Match, voiding.void),
    "strike": Action(_("Strike the entry"), "games.void_match", DailyEntry, daily_actions.strike),
    "reinstate": Action(_("Put the entry back"), "games.void_match", DailyEntry, daily_actions.reinstate),
    "resolve": Action(_("Resolve"), CASE, Case, cases.resolve, LoggedForm),
    "dismiss": Action(_("Dismiss"), CASE, Case, cases.dismiss, LoggedForm),
    "appoint": Action(_("Make a moderator"), "accounts.change_user", User, player_actions.appoint, LoggedForm),
    "stand-down": Action(_("Remove as moderator"), "accounts.change_user", User, player_actions.stand_down, LoggedForm),
}


@get_or_post
def act(request: HttpRequest, name: str, pk: str | None = None) -> HttpResponse:
    actor, action = staff_of(request), ACTIONS.get(name)
    if action is None or (pk is None) != (action.target is None):
        raise Http404
    if not actor.has_perm(action.permission):
        raise PermissionDenied
    back = own_address(request.GET.get("next", ""), reverse("admin:index"))
    target = _find(request, action.target, pk) if action.target and pk else None
    if action.target and target is None:
        messages.error(request, gettext("That is no longer there."))
        return redirect(back)

    form, status = action.form(request.POST if request.method == "POST" else None, label_suffix=""), 200
    if isinstance(target, User) and target.is_guest:
        form.fields.pop("handle_too", None)
    subject = _subject(target)
    in_force = Sanction.in_force(target.pk, action.replaces) if target and action.replaces else None
    if form.is_valid():
        try:
            link = action.run(actor, target, **form.cleaned_data)
        except Refused as refusal:
            form.add_error(None, str(refusal))
            status = refusal.status
        else:
            messages.success(request, f"{gettext('Done')}: {action.title} · {subject}".removesuffix(" · "))
            if link:
                link = shareable_origin(request)[0] + link
                messages.warning(request, draw("admin/moderation/reset_link.html", cache=False, link=link))
            if in_force and Sanction.objects.filter(pk=in_force.pk, replaced=True).exists():
                messages.success(request, gettext("It replaces the one that was in force."))
            return redirect(back)
    context = {"title": action.title, "subject": subject, "form": form, "back": back, "sanction": in_force}
    return render(request, "admin/moderation/act.html", admin.site.each_context(request) | context, status=status)


def _find(request: HttpRequest, model: type[Model], pk: str) -> Model | None:
    rows = cases_for(request) if model is Case else model._default_manager.all()
    try:
        return (rows.filter(user=None) if model is Notice else rows).filter(pk=pk).first()
    except ValueError:
        raise Http404 from None


def _subject(target: Model | None) -> str:
    match target:
        case User():
            return log.label(target)
        case Message():
            return f"{log.label(target.author)}: “{target.text}”"
        case Member():
            return f"{log.label(target.user)} · {target.room.code}"
    return str(target or "")
