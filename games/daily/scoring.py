"""Results, and what they are worth against a field."""

from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean

from games.models import DailyDeal, DailyEntry
from games.rules import PRESETS, Result, team_of

RULES = PRESETS["classic"].rules
SEAT = 0
_POINT = 100


def result_of(result: Result) -> int:
    """One number that orders results as the player's team sees them: by points, and then by tricks ahead."""
    team = team_of(SEAT)
    points = result.points if result.winner == team else -result.points
    return _POINT * points + result.taken[team] - result.taken[1 - team]


def points_and_lead(result: int) -> tuple[int, int]:
    points = round(result / _POINT)
    return points, result - _POINT * points


def percentage(field: Mapping[str, int], result: int | None, *, in_field: bool) -> float:
    """1 for everyone else who did worse, and ½ for each tie. A deal that was not played out scores nothing."""
    if result is None:
        return 0.0
    # The field may have been read just before this result joined it, or just after it was struck.
    in_field = in_field and str(result) in field
    worse = sum(count for other, count in field.items() if int(other) < result)
    ties = field.get(str(result), 0) - in_field
    return 100 * (worse + ties / 2) / (sum(field.values()) - in_field)


def percentages(entry: DailyEntry, deals: Sequence[DailyDeal]) -> list[float]:
    """For each deal that is over."""
    played = zip(deals, entry.results, strict=False)
    return [percentage(deal.field, result, in_field=entry.counts) for deal, result in played]


def average(figures: Iterable[float]) -> float:
    """Rounded, so that equal figures tie whatever order they were added in."""
    return round(fmean(figures), 6)
