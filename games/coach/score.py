"""How well somebody played: the share of what was at stake in their choices that they kept."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

LEAST_CHOICES = 8
"""With fewer at which something was at stake, one card would decide the score."""
WORDS = (
    (90, _("Like Master")),
    (75, _("Strong")),
    (55, _("Steady")),
    (25, _("Getting there")),
    (0, _("Still learning")),
)


@dataclass(frozen=True)
class Score:
    choices: int
    """Those at which something was at stake."""
    figure: int | None
    """Random cards would get 0, and Master's own 100. None if there were too few choices to tell."""

    @property
    def word(self) -> StrOrPromise:
        return word_for(self.figure or 0)


def word_for(figure: int) -> StrOrPromise:
    return next(word for least, word in WORDS if figure >= least)


def share_kept(stakes: Iterable[tuple[float, float]]) -> float:
    """Each choice is what a random play would have lost on average, and what was lost. It can be under 0."""
    at_stake, lost = map(sum, zip(*stakes, strict=True))
    return 100 * (1 - lost / at_stake)


def score_of(stakes: Iterable[tuple[float, float]]) -> Score:
    counted = [each for each in stakes if each[0] > 0]
    return Score(len(counted), max(0, round(share_kept(counted))) if len(counted) >= LEAST_CHOICES else None)
