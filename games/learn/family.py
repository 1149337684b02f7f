"""Which game does my family play? A few questions, and the rules that their answers come to."""

import json
from contextlib import suppress
from dataclasses import replace
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe
from django_stubs_ext import StrOrPromise

from accounts.guests import needs_a_name, user_or_new_guest
from courtpiece_site.core.methods import get_or_post
from games.display.cards import table_words
from games.display.game_words import ORDER_NAMES
from games.display.rules_text import describe, preset_name
from games.models import Kind
from games.room_base.opening import open_room
from games.room_base.setup import Setup
from games.rules import PRESETS, Rules
from games.rules.options import ClashingRules
from games.rules.presets import preset_of

from . import pictures
from .pages import page_for

YES_OR_NO = {"yes": _("Yes"), "no": _("No")}
ASKED_WHEN = {
    "ace_rule": {"collect": ["double"]},
    "court": {"collect": ["single", ""]},
    "play_on": {"court": ["first_seven"]},
    "no_trump_calls": {"trump": ["called"]},
    "bayasi": {"trump": ["called", "blind", ""]},
    "redeal": {"trump": ["called", "sealed", ""]},
}
"""The earlier answers with which a question applies; "" is no answer. The page's script hides it otherwise."""
WELL_KNOWN = (
    *((id, preset.rules) for id, preset in PRESETS.items()),
    ("hokm", replace(PRESETS["hokm"].rules, no_trump_calls=True)),
)


def _question(label: StrOrPromise, choices: dict[str, Any]) -> forms.ChoiceField:
    choices = choices | {"": _("Not sure")}
    return forms.ChoiceField(label=label, choices=choices, required=False, widget=forms.RadioSelect)


class FamilyForm(forms.Form):
    """The weightier questions come first."""

    trump = _question(
        _("How is the rung chosen?"),
        {
            "called": _("Called from five cards"),
            "first_cut": _("Set by the first cut"),
            "sealed": _("Sealed face down"),
            "blind": _("Called blind"),
        },
    )
    collect = _question(
        _("What happens to a trick that is won?"),
        {"single": _("It is taken at once"), "double": _("It stays until two are won running")},
    )
    ace_rule = _question(_("If tricks pile up: can two Aces running take the pile?"), {"no": _("Yes"), "yes": _("No")})
    court = _question(
        _("What makes a Court?"), {"first_seven": _("The first seven tricks"), "all_thirteen": _("All thirteen")}
    )
    play_on = _question(
        _("With the first seven, can a team play on for all thirteen?"),
        {"off": _("No"), "free": _("Yes, and the Court is safe"), "risk": _("Yes, but failing loses the round")},
    )
    no_trump_calls = _question(_("Can the caller choose to have no trump (saras, naras)?"), YES_OR_NO)
    bayasi = _question(_("Can a player open their hand and go for all thirteen (bayasi)?"), YES_OR_NO)
    redeal = _question(_("Can a caller with nothing above a 10 ask for a new deal?"), YES_OR_NO)
    points = _question(
        _("What is an ordinary round worth?"),
        {
            "classic": _("1 point"),
            "single_sir": _("1, or 3 for beating the callers"),
            "karachi": _("7, on the way to 52"),
            "hokm": _("1, on the way to 7, as in Hokm"),
            "troefcall": _("2, and 5 for a kap"),
        },
    )
    clockwise = _question(
        _("Who plays after you?"), {"no": _("The player on my right"), "yes": _("The player on my left")}
    )
    deals = _question(
        _("When does a match end?"),
        {"0": _("At a target score"), "4": _("After 4 deals"), "8": _("After 8 deals"), "12": _("After 12 deals")},
    )

    def questions(self) -> list[tuple[forms.BoundField, str]]:
        """Each with its entry of `ASKED_WHEN`, as JSON."""
        return [(field, json.dumps(ASKED_WHEN.get(field.name, {}))) for field in self]

    def wishes(self) -> list[tuple[str, dict[str, Any]]]:
        """For each question that was answered, the options that it sets."""
        self.is_valid()
        return [(name, _options(name, answer)) for name, answer in self.cleaned_data.items() if answer]


def _options(name: str, answer: str) -> dict[str, Any]:
    if name == "points":
        return {"points": PRESETS[answer].rules.points, "target": PRESETS[answer].rules.target}
    if name == "deals":
        return {name: int(answer)}
    if answer == "blind":
        # Nobody has seen a card by which to choose either of these.
        return {name: answer, "redeal": False, "later_card": "off"}
    return {name: {"yes": True, "no": False}.get(answer, answer)}


def _follows(rules: Rules, options: dict[str, Any]) -> bool:
    if wished := options.get("points"):
        # Only its target tells Hokm's answer from Classic's.
        if wished == PRESETS["hokm"].rules.points and rules.target != options["target"]:
            return False
        # The question is about an ordinary round, so a Court may be worth anything.
        return (rules.points.win, rules.points.defence) == (wished.win, wished.defence)
    return all(getattr(rules, name) == value for name, value in options.items())


def _with(rules: Rules, options: dict[str, Any]) -> Rules | None:
    """None if they cannot be played together."""
    if _follows(rules, options):
        return rules
    with suppress(ClashingRules):
        rules = replace(rules, **options)
        if rules.trump == "first_cut":
            # Nobody calls, so both teams score alike.
            points = rules.points
            rules = replace(rules, points=replace(points, defence=points.win, goon_court=points.court))
        return rules if _follows(rules, options) else None
    return None


def rules_for(wishes: list[tuple[str, dict[str, Any]]]) -> tuple[Rules, str, list[str]]:
    """The rules, the preset that is most like them, and the questions whose answers they could not follow."""

    def outcome(place: int) -> tuple[list[bool], list[bool], int, Rules]:
        rules, refused, changed = WELL_KNOWN[place][1], [], []
        for _name, options in wishes:
            wished = _with(rules, options)
            refused.append(wished is None)
            changed.append(wished not in (None, rules))
            rules = wished or rules
        return refused, changed, place, rules

    places = range(len(WELL_KNOWN))
    refused, _changed, began_from, rules = min(map(outcome, places))
    followed = [name for (name, _options), was in zip(wishes, refused, strict=True) if not was]

    def distance(place: int) -> tuple[list[bool], bool]:
        own = WELL_KNOWN[place][1]
        return [getattr(own, name) != getattr(rules, name) for name in followed], place != began_from

    nearest = WELL_KNOWN[min(places, key=distance)][0]
    return rules, nearest, [name for (name, _options), was in zip(wishes, refused, strict=True) if was]


def _described(request: HttpRequest) -> dict[str, Any]:
    form = FamilyForm(request.GET, label_suffix="")
    rules, nearest, refused = rules_for(form.wishes())
    if preset := PRESETS.get(request.GET.get("preset", "")):
        rules = preset.rules
    return {
        "form": form,
        "rules": rules,
        "name": preset_name(preset_of(rules)),
        "nearest": "" if preset_of(rules) else preset_name(nearest),
        "left_out": [form.fields[name].label for name in refused],
        "no_callers_to_beat": "points" in refused and rules.trump == "first_cut",
        "lines": describe(rules),
        "explained": page_for(rules),
    }


@get_or_post
def family(request: HttpRequest) -> HttpResponse:
    """The answers are in the address, so that it can be passed on. A POST plays them."""
    context = _described(request)
    if request.method != "POST":
        return render(request, "learn/family.html", context | {"answered": bool(request.GET)})
    user, kind = user_or_new_guest(request), Kind.FRIENDS if "friends" in request.POST else Kind.SOLO
    last = Setup.last_of(user, kind)
    setup = replace(last, rules=context["rules"], answers={})
    if kind == Kind.FRIENDS and needs_a_name(request):
        setup.remember_for(user, kind)
        return redirect("invite")
    return redirect(open_room(user, kind, setup))


@require_safe
def crib_sheet(request: HttpRequest) -> HttpResponse:
    context = _described(request)
    rules = context["rules"]
    if rules.no_trump_calls:
        context["orders"] = [(name, pictures.best_first(order)) for order, name in ORDER_NAMES.items()]
    # The cards' names are those of Pakistan and India.
    if preset_of(rules) not in ("hokm", "troefcall"):
        context |= table_words()
    return render(request, "learn/crib.html", context)
