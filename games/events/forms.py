"""Setting a tournament up, and giving a result."""

import json
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.forms import CleanLineField
from accounts.names import MAX_NAME
from courtpiece_site.core.zones import zone_choices
from games.display.day_field import use_own_calendar
from games.display.rules_text import PRESET_NAMES, preset_name
from games.models import Event, Fixture
from games.models.event import MAX_EVENT_NAME
from games.pairing.event import System
from games.room_base.forms import NumberField
from games.rules import PRESETS
from games.rules.presets import preset_of

from . import planning, words
from .planning import Plan

MOST_PEOPLE, MOST_POINTS = 128, 999
FURTHEST = timedelta(days=366)
AS_IT_IS, SUGGESTED = "own", ""


class LineField(CleanLineField):
    def __init__(self, max_length: int = MAX_NAME, **options: Any) -> None:
        too_long = {"max_length": _("A name can have up to %(limit_value)d characters.")}
        super().__init__(
            max_length=max_length, error_messages=too_long, widget=forms.TextInput({"dir": "auto"}), **options
        )


class SizeForm(forms.Form):
    where = forms.ChoiceField(
        label=_("Where do you play?"),
        choices=[("cards", _("Real cards")), ("online", _("Online"))],
        initial="cards",
        widget=forms.RadioSelect,
    )
    people = NumberField(label=_("How many people are coming?"), min_value=4, max_value=MOST_PEOPLE, initial=16)
    minutes = forms.TypedChoiceField(
        label=_("How long do you have?"),
        choices=[
            (30, _("Half an hour")),
            (60, _("1 hour")),
            (120, _("2 hours")),
            (180, _("3 hours")),
            (300, _("5 hours")),
        ],
        coerce=int,
        initial=120,
        widget=forms.RadioSelect,
    )


class EventForm(forms.Form):
    """For a new event, with the `plans` that suit it; or for the settings of one that exists."""

    name = LineField(MAX_EVENT_NAME, label=_("The tournament's name"))
    system = forms.ChoiceField(label=_("How is it played?"), choices=[(each.value, each.value) for each in System])
    day = forms.DateField(label=_("Day"), required=False, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))
    time = forms.TimeField(label=_("Time"), required=False, widget=forms.TimeInput({"type": "time"}, "%H:%M"))
    zone = forms.ChoiceField(
        label=_("By the clocks of"),
        required=False,
        choices=zone_choices,
    )
    shared_deals = forms.BooleanField(
        label=_("Shared deals"), help_text=_("Every table plays the same cards, so luck cancels out."), required=False
    )
    with_computers = forms.BooleanField(
        label=_("Computers make up the numbers"), help_text=_("They cannot win the title."), required=False
    )
    preset = forms.ChoiceField(label=_("Rules"), required=False)
    deals = forms.ChoiceField(label=_("Deals in a match"), required=False)
    length = NumberField(
        label=_("Number of rounds"),
        help_text=_("For a Swiss or a drive. Leave it empty for the number shown above."),
        min_value=1,
        max_value=planning.MOST_ROUNDS,
        required=False,
    )
    round_minutes = NumberField(
        label=_("A round's time limit, in minutes"),
        help_text=_("After that, the deal in hand is finished and no other is begun. Leave it empty for the usual."),
        min_value=1,
        max_value=240,
        required=False,
    )

    def __init__(self, data: Any, event: Event, plans: Sequence[Plan] = ()) -> None:
        self.event, self.plans = event, {plan.system: plan for plan in plans}
        super().__init__(data, initial=self._stored())
        fields: dict[str, Any] = self.fields
        own = gettext("As set: %(name)s") % {"name": preset_name(preset_of(event.rules))}
        use_own_calendar(self["day"])
        fields["preset"].choices = [
            *([(AS_IT_IS, own)] if self.initial["preset"] == AS_IT_IS else []),
            *PRESET_NAMES.items(),
        ]
        fields["deals"].choices = [
            *([(SUGGESTED, gettext("As shown above"))] if plans else []),
            *((count, count) for count in (1, 2, 3, 4, 6, 8, 12)),
            (0, gettext("Play to the target")),
        ]
        if not plans:
            fields["length"].help_text = gettext("For a Swiss or a drive.")
        if not event.starts_at and not self.is_bound:
            fields["zone"].widget.attrs["data-own-zone"] = True
        online_only = ("day", "time", "zone", "shared_deals", "with_computers", "round_minutes")
        fixed_by_the_draw = ("system", "day", "time", "zone", "shared_deals", "preset", "deals")
        for name in {*(() if event.is_online else online_only), *(fixed_by_the_draw if event.began_at else ())}:
            del fields[name]
        if event.ended_at or (event.began_at and not System(event.system).has_a_length):
            del fields["length"]

    def _stored(self) -> dict[str, Any]:
        event, rules = self.event, self.event.rules
        preset = next((id for id, each in PRESETS.items() if each.rules == replace(rules, deals=0)), AS_IT_IS)
        start = event.starts_at and timezone.localtime(event.starts_at, timezone.get_default_timezone())
        plain = {name: getattr(event, name) for name in ("name", "system", "shared_deals", "with_computers")}
        chosen = {"deals": rules.deals, "length": event.length or None, "round_minutes": event.round_minutes}
        when = {"day": start.date(), "time": start.time()} if start else {}
        return plain | {"preset": preset, "zone": settings.TIME_ZONE} | when | ({} if self.plans else chosen)

    def systems(self) -> list[dict[str, object]]:
        return [
            {
                "value": system.value,
                "name": words.SYSTEM_NAMES[system],
                "line": words.SYSTEM_LINES[system],
                "plan": words.plan_in_words(self.plans[system]) if self.plans else "",
            }
            for system in self.plans or System
        ]

    def clean(self) -> None:
        said, event = self.cleaned_data, self.event
        if self.errors:
            return
        system = System(said.get("system", event.system))
        plan = self.plans.get(system)
        rules = PRESETS[said["preset"]].rules if said.get("preset") in PRESETS else event.rules
        deals = int(said["deals"]) if said.get("deals") else plan.deals if plan else event.rules.deals
        rules = replace(rules, deals=0 if system == System.KNOCKOUT else deals)
        length = said.get("length") or (plan.rounds if plan else event.length) or planning.USUAL_ROUNDS
        if said.get("shared_deals") and not rules.deals:
            self.add_error("shared_deals", gettext("Shared deals need a set number of deals, so no knockout has them."))
        if event.began_at and "length" in self.fields and length < event.rounds.count():
            self.add_error("length", gettext("More rounds than that have already been paired."))
        self.columns = {name: said[name] for name in ("name", "shared_deals", "with_computers") if name in said} | {
            "system": system.value,
            "options": rules.to_dict(),
            "length": length if system.has_a_length else 0,
            "round_minutes": said.get("round_minutes") or planning.time_limit(rules),
        }
        self.starts_at = self._start() if "day" in self.fields else event.starts_at

    def _start(self) -> datetime | None:
        said, now = self.cleaned_data, timezone.now()
        if said["time"] is None:
            if said["day"]:
                self.add_error("time", gettext("Give a time as well, or leave the day empty."))
            return None
        zone = ZoneInfo(said["zone"] or settings.TIME_ZONE)
        start = datetime.combine(said["day"] or now.astimezone(zone).date(), said["time"], zone)
        if start != self.event.starts_at and not now < start < now + FURTHEST:
            self.add_error("time", gettext("Choose a time that is still to come, and within a year."))
            return None
        return start.astimezone(UTC)


def as_seen(fixture: Fixture) -> str:
    """What a form remembers of a table's result, so that it cannot overwrite one that came in meanwhile."""
    return json.dumps(fixture.result, sort_keys=True)


class ScoreForm(forms.Form):
    first = NumberField(min_value=0, max_value=MOST_POINTS, required=False)
    second = NumberField(min_value=0, max_value=MOST_POINTS, required=False)

    def clean(self) -> None:
        score = [self.cleaned_data.get(name) for name in ("first", "second")]
        if None in score:
            self.errors.clear()
            raise forms.ValidationError(gettext("Give each side's points, as a whole number from 0 to 999."))
        self.result: dict[str, Any] = {"score": score}


class ResultForm(ScoreForm):
    """An organiser's, which has a button for each result that is not a score."""

    OTHERS: dict[str, dict[str, Any]] = {
        "forfeit 0": {"forfeit": [0]},
        "forfeit 1": {"forfeit": [1]},
        "forfeit both": {"forfeit": [0, 1]},
        "void": {"void": True},
        "clear": {},
    }

    def clean(self) -> None:
        if (what := self.data.get("what", "")) in self.OTHERS:
            self.errors.clear()
            self.result = self.OTHERS[what]
        else:
            super().clean()
