"""One player's days, as their pages show them."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import takewhile

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from games.display.percentages import rounded
from games.models import DailyDay, DailyDeal, DailyEntry
from games.rules.board import TO_WIN

from . import scoring


@dataclass(frozen=True)
class Line:
    """How somebody did on one deal."""

    deal: DailyDeal
    result: int | None
    percentage: float
    left_out: bool = False

    @property
    def words(self) -> str:
        if self.left_out:
            return _("Left out: played both as a guest and on this account")
        return result_in_words(self.result)

    @property
    def square(self) -> str:
        if self.left_out:
            return "⬜"
        shown = rounded(self.percentage)
        return "🟩" if shown >= 60 else "🟨" if shown >= 40 else "🟥"


@dataclass(frozen=True)
class DayOfPlayer:
    entry: DailyEntry
    deals: list[DailyDeal]

    @cached_property
    def lines(self) -> list[Line]:
        played = zip(self.deals, self.entry.results, scoring.percentages(self.entry, self.deals), strict=False)
        return [Line(deal, result, share, deal.number in self.entry.left_out) for deal, result, share in played]

    @property
    def percentage(self) -> float | None:
        """Over the deals played so far."""
        counted = [line.percentage for line in self.lines if not line.left_out]
        return scoring.average(counted) if counted else None

    @property
    def may_go_on(self) -> bool:
        return not (self.entry.finished or self.entry.day.closed)

    @property
    def is_waiting(self) -> bool:
        """For their next deal to be made."""
        return self.may_go_on and len(self.lines) == len(self.deals)


def days_of(entries: QuerySet[DailyEntry]) -> list[DayOfPlayer]:
    found = list(entries.select_related("day"))
    deals = defaultdict(list)
    for deal in DailyDeal.objects.filter(day__in={entry.day_id for entry in found}).defer("computers"):
        deals[deal.day_id].append(deal)
    return [DayOfPlayer(entry, deals[entry.day_id]) for entry in found]


def own_day(user: User | None, when: date) -> DayOfPlayer | None:
    return next(iter(days_of(user.daily_entries.filter(day=when))), None) if user else None


def result_in_words(result: int | None) -> str:
    if result is None:
        return _("Not finished")
    lead = scoring.points_and_lead(result)[1]
    if abs(lead) == TO_WIN:
        return _("Won a Court") if lead > 0 else _("Lost a Court")
    tricks = {"ours": min(TO_WIN, TO_WIN + lead), "theirs": min(TO_WIN, TO_WIN - lead)}
    return (_("Won %(ours)s to %(theirs)s") if lead > 0 else _("Lost %(ours)s to %(theirs)s")) % tricks


def streak(user: User, until: date) -> int:
    """The days running that they have finished, up to this one. Today breaks nothing while it is open."""
    finished = set(user.daily_entries.filter(finished=True, day__lte=until).values_list("day", flat=True))
    offered = DailyDay.objects.filter(offered=True, date__lte=until).order_by("-date")[: len(finished) + 1]
    days = (day for day in offered if day.date in finished or day.closed)
    return sum(1 for _day in takewhile(lambda day: day.date in finished, days))
