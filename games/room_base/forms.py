"""The form on which a table's rules, computer level, speed and clock are chosen."""

import json
from collections.abc import Mapping
from dataclasses import asdict, fields, replace
from itertools import product
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.names import clean_text
from courtpiece_site.core.languages import PERSIAN
from games import bots
from games.display.rules_text import PRESET_LINES, PRESET_NAMES, describe
from games.display.scene import LEVEL_NAMES
from games.live.modes import mode_of
from games.models import Kind, Speed
from games.rules import PRESETS, Points, Rules
from games.rules.options import MAX_DEALS, MAX_POINTS, MAX_TARGET, SWITCHES, Clash, ClashingRules
from games.rules.presets import NO_COURT_BONUS

from . import lengths
from .setup import Setup

HOUSE = "house"
FIRST_OFFERED = ("classic", "double_sir", "band_rung")
"""The other rules are folded under "More rules"."""
OWN_SWITCHES = {"classic": ("court_bonus",), "hokm": ("hokm_calls",)}
POINTS = {f"points_{field.name}": field.name for field in fields(Points)}
CLASHES = {
    Clash.DOUBLE_FIRST_SEVEN: _("In Double Sir a Court must be all thirteen tricks, since they are taken in piles."),
    Clash.SINGLE_PAIR_BY: _("Two tricks running matter only in Double Sir."),
    Clash.SINGLE_ACE_RULE: _("The rule about two Aces needs Double Sir."),
    Clash.SINGLE_NO_PICKUP: _("Tricks without a pickup need Double Sir."),
    Clash.UNCALLED_REDEAL: _("A redeal needs a caller who has seen five cards."),
    Clash.UNCALLED_LATER_CARD: _("Teharvi or a later card needs a caller who has seen five cards, and calls aloud."),
    Clash.HIDDEN_BAYASI: _("Bayasi cannot be played with Hidden Rung, which has no rung in the first trick."),
    Clash.SEALED_BAYASI: _(
        "Bayasi cannot be played with a sealed rung, which the others do not know in the first trick."
    ),
    Clash.CHEAP_BAYASI: _(
        "With bayasi, a Goon Court must be worth at least a win, a defence and a Court. "
        "A failed bayasi costs that much, so otherwise failing on purpose would pay."
    ),
    Clash.CHEAP_BAYASI_BESIDE_SWEEP: _(
        "With bayasi and playing on, a Goon Court must be worth at least as much as all thirteen. "
        "Otherwise failing a bayasi on purpose would pay."
    ),
    Clash.THIRTEEN_PLAY_ON: _("Playing on needs a Court of the first seven tricks, and so Single Sir."),
    Clash.UNCALLED_NO_TRUMP: _("Saras, naras and tak naras need a caller who has seen five cards, and calls aloud."),
}


def _choice(label: StrOrPromise, choices: dict[Any, Any], help: StrOrPromise = "") -> forms.ChoiceField:
    # A field that does not apply is not sent, so each has a fallback in `clean`.
    return forms.ChoiceField(label=label, choices=choices, help_text=help, required=False, widget=forms.RadioSelect)


def _switch(label: StrOrPromise, help: StrOrPromise) -> forms.BooleanField:
    return forms.BooleanField(label=label, help_text=help, required=False)


def _first_offered() -> tuple[str, ...]:
    return ("hokm", *FIRST_OFFERED[:2]) if get_language() == PERSIAN else FIRST_OFFERED


class NumberField(forms.IntegerField):
    """A text box, since a browser's number box drops Urdu and Hindi digits as they are typed."""

    widget = forms.TextInput({"inputmode": "numeric", "autocomplete": "off"})

    def to_python(self, value: object) -> int | None:
        return super().to_python(clean_text(value) if isinstance(value, str) else value)


def _number(label: StrOrPromise, most: int = MAX_POINTS) -> NumberField:
    return NumberField(label=label, min_value=1, max_value=most)


class SetupForm(forms.Form):
    preset = forms.ChoiceField(label=_("Rules"), choices=[(id, id) for id in (*PRESETS, HOUSE)])
    court_bonus = _switch(_("Court bonus"), _("Taking the first seven tricks scores 2 instead of 1."))
    hokm_calls = _switch(_("Saras, naras and tak naras"), _("The hakem may also call for no trump."))

    collect = _choice(
        _("Taking tricks"),
        {"single": _("Single Sir"), "double": _("Double Sir")},
        _("In Single Sir each trick is taken at once. In Double Sir they pile up until two are won running."),
    )
    pair_by = _choice(
        _("Double Sir: who must win two running"), {"player": _("One player"), "team": _("Either partner")}
    )
    ace_rule = _switch(_("Two Aces take nothing"), _("Double Sir: two tricks both won with Aces leave the pile."))
    no_pickup_at = forms.TypedMultipleChoiceField(
        label=_("Double Sir: no pickup on these tricks"),
        choices=[(number, number) for number in (2, 3, 4, 11, 12)],
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    court = _choice(
        _("A Court is"),
        {"first_seven": _("The first seven tricks"), "all_thirteen": _("All thirteen")},
        _("In Double Sir it is always all thirteen."),
    )
    trump = _choice(
        _("The rung is"),
        {
            "called": _("Called from five cards"),
            "blind": _("Called blind"),
            "first_cut": _("Set by the first cut"),
            "sealed": _("Sealed face down"),
        },
        _("Blind means before anyone has seen a card. The first cut is Hidden Rung, and sealed is Band Rung."),
    )
    redeal = _switch(_("Redeal"), _("A caller whose five cards are all 10 or lower may ask for a new deck."))
    later_card = _choice(
        _("A later card may set the rung"),
        {"off": _("No"), "teharvi": _("The 13th (teharvi)"), "any": _("Any of the 6th to 13th")},
        _("Instead of calling from five cards, the caller picks a card still to come. It is shown to all."),
    )
    bayasi = _switch(
        _("Bayasi"),
        _("In the first trick, open your hand to the opponents and go for all thirteen. Not in Hidden or Band Rung."),
    )
    court_passes_call = _switch(
        _("A Court passes the call"), _("After the callers' Court, the caller's partner calls.")
    )
    seven_in_a_row = _switch(_("Seven in a row"), _("Winning seven rounds running makes a Court."))
    play_on = _choice(
        _("With the first seven, play on for all thirteen"),
        {"off": _("No"), "free": _("Yes, and the Court is safe"), "risk": _("Yes, at the risk of the round")},
    )
    no_trump_calls = _switch(_("Saras, naras and tak naras"), _("The caller may also call for no trump."))
    clockwise = _switch(_("Clockwise"), _("Play passes to the left."))
    points_win = _number(_("Points when the callers win"))
    points_defence = _number(_("Points when the defenders win"))
    points_court = _number(_("Points for a Court"))
    points_goon_court = _number(_("Points for a Goon Court"))
    points_bayasi = _number(_("Points for a bayasi"))
    points_sweep = _number(_("Points for all thirteen"))
    target = _number(_("Points that win the match"), MAX_TARGET)
    deals = NumberField(
        label=_("Or a set number of deals"),
        help_text=_("From 1 to 40. Leave it empty to play to the points."),
        min_value=0,
        max_value=MAX_DEALS,
        required=False,
    )

    level = _choice(_("Computer level"), {level: LEVEL_NAMES[level] for level in bots.LEVELS})
    speed = _choice(_("Speed"), dict(Speed.choices))
    first_caller = _choice(
        _("First to call"), {"host": _("Me"), "toss": _("By a toss")}, _("The Karachi table always tosses.")
    )
    clock = _choice(_("Time for each turn"), {20: _("20 seconds"), 60: _("60 seconds"), 0: _("No clock")})

    def __init__(self, data: QueryDict | None, current: Setup, kind: Kind) -> None:
        super().__init__(data, initial=_initial(current))
        self.current = self.setup = current
        with_people = mode_of(kind).has_clocks
        for preset in PRESETS.values():
            offered = lengths.lengths_of(preset).items()
            targets = {value: lengths.label(preset, rules, with_people=with_people) for value, rules in offered}
            self.fields[f"target_{preset.id}"] = _choice(_("Length"), targets)
        if not with_people:
            del self.fields["clock"]
        if data is not None and data.get("preset") != HOUSE:
            # The house rules are out of sight, so they must not be able to fail.
            for name in _house_values(current.rules):
                self.fields[name].disabled = True
        elif data is not None:
            # These cannot be edited now, so they must not fail, nor come back blank.
            self.data = data.copy()
            for name in _unused_points(data):
                try:
                    self.fields[name].clean(data.get(name))
                except forms.ValidationError:
                    self.data[name] = self.initial[name]

    @property
    def has_house_rules(self) -> bool:
        """Whether the house rules on the form are somebody's own, and so must not follow the chosen preset."""
        return "collect" in self.current.answers or self["preset"].value() == HOUSE

    @property
    def has_other_rules(self) -> bool:
        return self["preset"].value() not in _first_offered()

    def faulty_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.errors]

    def presets(self) -> list[dict[str, object]]:
        return [
            {
                "id": preset.id,
                "is_first": preset.id in _first_offered(),
                "name": PRESET_NAMES[preset.id],
                "line": PRESET_LINES[preset.id],
                "lines": describe(preset.rules)[:-1],
                "target": self[f"target_{preset.id}"],
                "switches": [self[name] for name in OWN_SWITCHES.get(preset.id, ())],
                "house_values": json.dumps(_house_values(preset.rules)),
            }
            for preset in PRESETS.values()
        ]

    def clean(self) -> None:
        data, current = self.cleaned_data, self.current
        for field in self.fields.values():
            field.disabled = False
        if self.errors:
            self.faulty_fields()[0].field.widget.attrs["autofocus"] = True
            return
        preset = PRESETS.get(data["preset"])
        try:
            rules = _preset_rules(data) if preset else _house_rules(data, self.initial)
        except ClashingRules as error:
            raise forms.ValidationError([str(CLASHES[clash]) for clash in error.clashes]) from None
        toss = data["first_caller"] == "toss" if data["first_caller"] else current.toss
        if preset:
            own_fields = [f"target_{preset.id}", *OWN_SWITCHES.get(preset.id, ())]
            answers = {name: data[name] for name in own_fields if data[name] != ""}
        else:
            answers = _house_values(rules) | {name: data[name] or self.initial[name] for name in POINTS}
        self.setup = Setup(
            answers=current.answers | answers | {"preset": data["preset"]},
            rules=rules,
            toss=toss,
            level=data["level"] or current.level,
            speed=data["speed"] or current.speed,
            clock=int(data.get("clock") or current.clock),
        )


def _preset_rules(data: dict[str, Any]) -> Rules:
    preset = PRESETS[data["preset"]]
    rules = lengths.lengths_of(preset).get(str(data[f"target_{preset.id}"]), preset.rules)
    if preset.id == "hokm":
        return replace(rules, no_trump_calls=data["hokm_calls"])
    return replace(rules, points=NO_COURT_BONUS) if preset.id == "classic" and not data["court_bonus"] else rules


def _unused_points(data: Mapping[str, Any]) -> list[str]:
    """The fields for points that cannot matter under these house rules."""
    no_defenders = ["points_defence", "points_goon_court"] if data.get("trump") == "first_cut" else []
    no_sweep = [] if data.get("play_on") in ("free", "risk") else ["points_sweep"]
    no_target = ["target"] if str(data.get("deals") or "").strip() not in ("", "0") else []
    return no_defenders + no_sweep + no_target + ([] if data.get("bayasi") else ["points_bayasi"])


def _house_rules(data: dict[str, Any], initial: Mapping[str, Any]) -> Rules:
    points = Points(**{name: data[field] or initial[field] for field, name in POINTS.items()})
    if data["trump"] == "first_cut":
        # Nobody calls, so both teams score alike.
        points = replace(points, defence=points.win, goon_court=points.court)
    return Rules(
        collect=data["collect"] or "single",
        pair_by=data["pair_by"] or "player",
        no_pickup_at=tuple(data["no_pickup_at"]),
        trump=data["trump"] or "called",
        later_card=data["later_card"] or "off",
        court=data["court"] or "all_thirteen",
        points=points,
        target=data["target"],
        play_on=data["play_on"] or "off",
        deals=data["deals"] or 0,
        **{name: data[name] for name in SWITCHES},
    )


def _house_values(rules: Rules) -> dict[str, Any]:
    values = asdict(rules) | {"no_pickup_at": list(rules.no_pickup_at), "deals": rules.deals or ""}
    del values["points"]
    return values | {f"points_{name}": value for name, value in asdict(rules.points).items()}


def _initial(setup: Setup) -> dict[str, Any]:
    rules = setup.rules
    initial = _house_values(rules) | {f"target_{preset.id}": preset.rules.target for preset in PRESETS.values()}
    initial |= {
        "preset": HOUSE,
        "court_bonus": True,
        "hokm_calls": False,
        "first_caller": "toss" if setup.toss else "host",
    }
    initial |= setup.answers
    if not (setup.answers.get("preset") == HOUSE and _house_rules(initial, initial) == rules):
        initial |= _as_preset(rules) or {"preset": HOUSE, **_house_values(rules)}
    return initial | {"level": setup.level, "speed": setup.speed, "clock": setup.clock}


def _as_preset(rules: Rules) -> dict[str, Any] | None:
    """The answers that choose these rules as a preset, if any do."""
    for preset in PRESETS.values():
        switches = [{name: on} for name in OWN_SWITCHES.get(preset.id, ()) for on in (True, False)]
        for switch, length in product(switches or [{}], lengths.lengths_of(preset)):
            choice = {"preset": preset.id, f"target_{preset.id}": length, **switch}
            if _preset_rules(choice) == rules:
                return choice
    return None
