"""The percentages behind a club's daily tables, which list its guests too."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from datetime import date

from games.models import DailyDeal, DailyEntry
from games.models.daily import DEALS_A_DAY

from .scoring import percentage


def percentages_among(members: Collection[int], days: Sequence[date]) -> dict[int, list[float]]:
    """By user id, for each of these days that they finished.

    A guest is in no deal's field. The members' results are added to it here, so that the same play scores the same.
    """
    finished = DailyEntry.objects.filter(day__in=days, user__in=members, finished=True, struck_at=None)
    entries = list(finished.values_list("user", "day", "results", "left_out", "counts"))
    deals = DailyDeal.objects.filter(day__in=days).values_list("day", "number", "field")
    fields = {(day, number): Counter(field) for day, number, field in deals}
    for _user_id, day, results, _left_out, in_field in entries:
        for number, result in enumerate(results, 1):
            if result is not None and not in_field:
                fields[day, number][str(result)] += 1
    worth = {
        deal: {int(result): percentage(field, int(result), in_field=True) for result in field}
        for deal, field in fields.items()
    }
    figures = defaultdict(list)
    for user_id, day, results, left_out, _in_field in entries:
        if counted := DEALS_A_DAY - len(left_out):
            scores = (worth[day, number][result] for number, result in enumerate(results, 1) if result is not None)
            figures[user_id].append(sum(scores) / counted)
    return figures
