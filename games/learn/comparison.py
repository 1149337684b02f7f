"""The presets side by side, read from their definitions."""

from django.utils.translation import gettext as _

from games.rules import PRESETS, Rules
from games.rules.presets import preset_of

from .pages import VARIANTS, Page

Row = tuple[Page, list[object]]


def _may_add_calls(rules: Rules) -> bool:
    return preset_of(rules) == "hokm"


def _play(rules: Rules) -> dict[str, object]:
    return {
        _("Rung"): {"called": _("Called"), "blind": _("Blind"), "first_cut": _("First cut"), "sealed": _("Sealed")}[
            rules.trump
        ],
        _("Tricks for a Court"): _("First 7") if rules.court == "first_seven" else _("All 13"),
        _("Pile"): rules.collect == "double",
        _("Ace rule"): rules.ace_rule,
        _("Redeal"): rules.redeal,
        _("Teharvi"): rules.later_card != "off",
        _("Bayasi"): rules.bayasi,
        _("Court passes the call"): rules.court_passes_call,
        _("Playing on"): rules.play_on != "off",
        _("Saras and naras"): _("Optional") if _may_add_calls(rules) else rules.no_trump_calls,
        _("Clockwise"): rules.clockwise,
    }


def _points(id: str) -> dict[str, object]:
    rules = PRESETS[id].rules
    return {
        _("Win"): rules.points.win,
        _("Court"): rules.points.court,
        _("Defence"): rules.points.defence,
        _("Goon Court"): rules.points.goon_court,
        _("Bayasi"): rules.points.bayasi,
        _("Playing on"): rules.play_on != "off" and rules.points.sweep,
        _("Played to"): _(", ").join(map(str, PRESETS[id].targets)),
    }


def _grid(cells: dict[str, dict[str, object]]) -> tuple[list[str], list[Row]]:
    headings = list(next(iter(cells.values())))
    return headings, [(VARIANTS[id], list(row.values())) for id, row in cells.items()]


def play_grid() -> tuple[list[str], list[Row]]:
    return _grid({id: _play(preset.rules) for id, preset in PRESETS.items()})


def points_grid() -> tuple[list[str], list[Row]]:
    return _grid({id: _points(id) for id in PRESETS})
