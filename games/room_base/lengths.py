"""The lengths of match that the set-up offers, and how long each usually takes."""

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.display.drawing import draw
from games.rules.presets import Preset

CARDS = {
    "classic": {1: 45, 3: 160, 5: 285, 7: 440},
    "single_sir": {1: 45, 3: 85, 5: 190, 7: 285, 10: 410},
    "double_sir": {1: 45, 3: 85, 5: 185, 7: 270, 10: 385},
    "double_sir_ace": {1: 50, 3: 80, 5: 185, 7: 255, 10: 365},
    "hidden_rung": {1: 50, 3: 125, 5: 230, 7: 305, 10: 480},
    "band_rung": {1: 50, 3: 60, 5: 135, 7: 190, 10: 265},
    "karachi": {1: 45, 21: 180, 52: 540, 104: 1065},
    "hokm": {1: 45, 3: 160, 7: 425},
}
"""By preset and target: the cards played in an average match of four Smarts, from `python -m benchmarks.lengths`."""
SECONDS_A_CARD_ALONE, SECONDS_A_CARD_WITH_PEOPLE = 2.7, 4.0
"""Estimates, which take in the calls and the scoreboards."""


def targets_of(preset: Preset) -> list[int]:
    """One round, a short match, and the preset's own lengths."""
    return sorted({1, *preset.targets, *CARDS.get(preset.id, ())})


def label(preset: Preset, target: int, *, with_people: bool) -> SafeString:
    if target == 1:
        name = _("One round")
    elif target <= preset.rules.target:
        name = (_("Full, to %(target)s") if target == preset.rules.target else _("Short, to %(target)s")) % {
            "target": target
        }
    else:
        name = _("Long, to %(target)s") % {"target": target}
    cards = CARDS.get(preset.id, {}).get(target, 0)
    minutes = round(cards * (SECONDS_A_CARD_WITH_PEOPLE if with_people else SECONDS_A_CARD_ALONE) / 60)
    return draw("rooms/length.html", name=name, minutes=minutes if minutes < 13 else 5 * round(minutes / 5))
