"""The lengths of match that the set-up offers, and how long each usually takes."""

from dataclasses import replace

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.display.drawing import draw
from games.rules import Rules
from games.rules.presets import Preset

CARDS = {
    "classic": {1: 45, 5: 285, 7: 440},
    "single_sir": {1: 45, 3: 85, 5: 190, 7: 285, 10: 410},
    "double_sir": {1: 45, 3: 85, 5: 185, 7: 270, 10: 385},
    "double_sir_ace": {1: 50, 3: 80, 5: 185, 7: 255, 10: 365},
    "hidden_rung": {1: 50, 3: 125, 5: 230, 7: 305, 10: 480},
    "band_rung": {1: 50, 3: 60, 5: 135, 7: 190, 10: 265},
    "karachi": {1: 45, 52: 540, 104: 1065},
    "hokm": {1: 45, 7: 425},
    "troefcall": {1: 45, 15: 485, 20: 665, 50: 1765},
}
"""By preset and target: the cards played in an average match of four Smarts, from `python -m benchmarks.lengths`."""
SECONDS_A_CARD_ALONE, SECONDS_A_CARD_WITH_PEOPLE = 2.7, 4.0
"""Estimates, which take in the calls and the scoreboards."""
SET_DEALS = {"1": 1, "four": 4}
"""By the form's value. With four, everybody calls once."""


def lengths_of(preset: Preset) -> dict[str, Rules]:
    """By the form's value: one round, four deals, and the preset's own targets."""
    short = {value: replace(preset.rules, deals=deals) for value, deals in SET_DEALS.items()}
    return short | {str(target): replace(preset.rules, target=target) for target in sorted(preset.targets)}


def label(preset: Preset, rules: Rules, *, with_people: bool) -> SafeString:
    if rules.deals:
        name = _("One round") if rules.deals == 1 else _("Four deals")
    elif rules.target == preset.rules.target:
        name = _("Full, to %(target)s") % {"target": rules.target}
    else:
        name = _("Short, to %(target)s") if rules.target < preset.rules.target else _("Long, to %(target)s")
        name %= {"target": rules.target}
    known = CARDS.get(preset.id, {})
    cards = rules.deals * known.get(1, 0) if rules.deals else known.get(rules.target, 0)
    minutes = round(cards * (SECONDS_A_CARD_WITH_PEOPLE if with_people else SECONDS_A_CARD_ALONE) / 60)
    return draw("rooms/length.html", name=name, minutes=minutes if minutes < 13 else 5 * round(minutes / 5))
