"""The one set of options from which every table's rules are made."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, fields
from enum import Enum
from typing import Any, Literal, Self

from .errors import InvalidRules, quoted

MAX_POINTS = 100
MAX_TARGET = 200
MAX_DEALS = 40
CHOICES = {
    "collect": ("single", "double"),
    "pair_by": ("player", "team"),
    "trump": ("called", "blind", "first_cut", "sealed"),
    "later_card": ("off", "teharvi", "any"),
    "court": ("first_seven", "all_thirteen"),
    "play_on": ("off", "free", "risk"),
}
SWITCHES = ("ace_rule", "redeal", "bayasi", "court_passes_call", "seven_in_a_row", "no_trump_calls", "clockwise")
OPTIONAL = {"play_on": "off", "no_trump_calls": False, "deals": 0, "clockwise": False, "sweep": 15}
"""What a record or a stored match may lack, with the value that it then has."""


class Clash(Enum):
    """Options that cannot be played together."""

    DOUBLE_FIRST_SEVEN = "collect 'double' clashes with court 'first_seven'"
    SINGLE_PAIR_BY = "pair_by 'team' clashes with collect 'single'"
    SINGLE_ACE_RULE = "ace_rule clashes with collect 'single'"
    SINGLE_NO_PICKUP = "no_pickup_at clashes with collect 'single'"
    UNCALLED_REDEAL = "redeal clashes with a trump other than 'called' or 'sealed'"
    UNCALLED_LATER_CARD = "later_card clashes with a trump other than 'called'"
    HIDDEN_BAYASI = "bayasi clashes with trump 'first_cut'"
    SEALED_BAYASI = "bayasi clashes with trump 'sealed'"
    CHEAP_BAYASI = "bayasi clashes with goon_court points below those of win, court or defence"
    CHEAP_BAYASI_BESIDE_SWEEP = "bayasi clashes with play_on and goon_court points below those of sweep"
    THIRTEEN_PLAY_ON = "play_on clashes with court 'all_thirteen'"
    UNCALLED_NO_TRUMP = "no_trump_calls clashes with a trump other than 'called'"


class ClashingRules(InvalidRules):
    def __init__(self, clashes: list[Clash]) -> None:
        super().__init__("; ".join(clash.value for clash in clashes))
        self.clashes = clashes


def _check_number(name: str, value: object, low: int, high: int) -> None:
    if type(value) is not int or not low <= value <= high:
        raise InvalidRules(f"{name} must be a whole number from {low} to {high}, not {quoted(value)}")


@dataclass(frozen=True, slots=True)
class Points:
    win: int = 1
    court: int = 2
    defence: int = 1
    goon_court: int = 2
    bayasi: int = 4
    sweep: int = 15

    def __post_init__(self) -> None:
        for field in fields(self):
            _check_number(f"points.{field.name}", getattr(self, field.name), 1, MAX_POINTS)


@dataclass(frozen=True, slots=True)
class Rules:
    """A playable set of options; anything else raises `InvalidRules`. The defaults are Classic Rung."""

    collect: Literal["single", "double"] = "single"
    pair_by: Literal["player", "team"] = "player"
    ace_rule: bool = False
    no_pickup_at: tuple[int, ...] = ()
    trump: Literal["called", "blind", "first_cut", "sealed"] = "called"
    redeal: bool = False
    later_card: Literal["off", "teharvi", "any"] = "off"
    bayasi: bool = False
    court: Literal["first_seven", "all_thirteen"] = "first_seven"
    points: Points = Points()
    target: int = 5
    court_passes_call: bool = False
    seven_in_a_row: bool = False
    play_on: Literal["off", "free", "risk"] = "off"
    no_trump_calls: bool = False
    deals: int = 0
    """If not 0, the match is this many rounds, and `target` is not used."""
    clockwise: bool = False
    """It changes only how the table is drawn and worded."""

    def __post_init__(self) -> None:
        for name, choices in CHOICES.items():
            if (value := getattr(self, name)) not in choices:
                raise InvalidRules(f"{name} must be one of {', '.join(choices)}, not {quoted(value)}")
        for name in SWITCHES:
            if not isinstance(value := getattr(self, name), bool):
                raise InvalidRules(f"{name} must be true or false, not {quoted(value)}")
        if not isinstance(self.no_pickup_at, list | tuple):
            raise InvalidRules("no_pickup_at must be a list of trick numbers")
        for number in self.no_pickup_at:
            _check_number("each of no_pickup_at", number, 2, 12)
        object.__setattr__(self, "no_pickup_at", tuple(sorted(set(self.no_pickup_at))))
        _check_number("target", self.target, 1, MAX_TARGET)
        _check_number("deals", self.deals, 0, MAX_DEALS)
        if clashes := list(self._clashes()):
            raise ClashingRules(clashes)

    def _clashes(self) -> Iterator[Clash]:
        single, uncalled, points = self.collect == "single", self.trump != "called", self.points
        if not single and self.court == "first_seven":
            yield Clash.DOUBLE_FIRST_SEVEN
        if single and self.pair_by == "team":
            yield Clash.SINGLE_PAIR_BY
        if single and self.ace_rule:
            yield Clash.SINGLE_ACE_RULE
        if single and self.no_pickup_at:
            yield Clash.SINGLE_NO_PICKUP
        if self.trump in ("blind", "first_cut") and self.redeal:
            yield Clash.UNCALLED_REDEAL
        if uncalled and self.later_card != "off":
            yield Clash.UNCALLED_LATER_CARD
        if self.bayasi and self.trump == "first_cut":
            yield Clash.HIDDEN_BAYASI
        if self.bayasi and self.trump == "sealed":
            yield Clash.SEALED_BAYASI
        # Otherwise a losing team would fail a bayasi on purpose, to lose less.
        if self.bayasi and points.goon_court < max(points.win, points.court, points.defence):
            yield Clash.CHEAP_BAYASI
        if self.bayasi and self.play_on != "off" and points.goon_court < points.sweep:
            yield Clash.CHEAP_BAYASI_BESIDE_SWEEP
        if self.play_on != "off" and self.court == "all_thirteen":
            yield Clash.THIRTEEN_PLAY_ON
        if self.no_trump_calls and uncalled:
            yield Clash.UNCALLED_NO_TRUMP

    @classmethod
    def from_dict(cls, data: object) -> Self:
        """Read the `rules` of a record: every option but the `OPTIONAL` ones is required, and no other is allowed."""
        options = _exact_keys("rules", data, cls)
        options["points"] = Points(**_exact_keys("points", options["points"], Points))
        return cls(**options)

    def to_dict(self) -> dict[str, Any]:
        """Options that are not in use are left out, so that a program which does not know them can read it."""
        options: dict[str, Any] = asdict(self) | {"no_pickup_at": list(self.no_pickup_at)}
        if self.play_on == "off" and self.points.sweep == OPTIONAL["sweep"]:
            del options["points"]["sweep"]
        return {name: value for name, value in options.items() if name not in OPTIONAL or value != OPTIONAL[name]}


def _exact_keys(name: str, data: object, shape: type) -> dict[str, Any]:
    if not isinstance(data, Mapping):
        raise InvalidRules(f"{name} must be an object")
    keys = [field.name for field in fields(shape)]
    if unknown := [key for key in data if key not in keys]:
        raise InvalidRules(f"{name} has an unknown key, {quoted(unknown[0])}")
    if missing := [key for key in keys if key not in data and key not in OPTIONAL]:
        raise InvalidRules(f"{name} lacks {', '.join(missing)}")
    return dict(data)
