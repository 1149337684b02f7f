"""Adding up a ledger's lines. A process remembers each sum until the lines behind it change."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property, lru_cache
from operator import add
from typing import NamedTuple

from django.db.models import Count, IntegerField, Q, QuerySet, Sum
from django.db.models.functions import Coalesce, Greatest, Least
from django.utils import timezone

from games.models import LedgerLine, LedgerPart, Strike

from .places import Figures

FIGURES = ("won", "lost", "rounds_won", "rounds_lost", "courts_given", "courts_taken")
"""A total has these, and then the matches drawn."""
NOBODY = 0
"""In place of a player's id: the computer."""

ByPair = dict[tuple[int, int], Figures]
"""The lower id comes first, whichever way round the two sat."""


@dataclass(frozen=True)
class Selection:
    """Which of a club's lines to add up."""

    club_id: str
    since: datetime | None
    before: datetime | None
    people_only: bool
    leaves_out_struck: bool
    revision: object
    """Differs whenever a match is struck or put back, or one player's lines have passed to another."""

    def in_period(self) -> QuerySet[LedgerLine]:
        lines = LedgerLine.objects.filter(club=self.club_id)
        lines = lines.filter(at__gte=self.since) if self.since else lines
        return lines.filter(at__lt=self.before) if self.before else lines

    def lines(self) -> QuerySet[LedgerLine]:
        lines = self.in_period().filter(among_people=True) if self.people_only else self.in_period()
        return lines.exclude(struck_in(self.club_id)) if self.leaves_out_struck else lines

    @cached_property
    def stamp(self) -> tuple[int, ...]:
        """A result that changes gets new lines, and so new ids."""
        return tuple(self.in_period().aggregate(Count("pk"), Sum("pk")).values())


class Counts(NamedTuple):
    """How many results a period has, whether they count or not."""

    results: int
    with_computers: int
    struck: int


def struck_in(club_id: str) -> Q:
    strikes = Strike.objects.filter(club=club_id)
    matches, pads = (strikes.exclude(**{source: None}).values(source) for source in ("match", "scorepad"))
    return Q(match__in=matches) | Q(scorepad__in=pads)


def counts(selection: Selection) -> Counts:
    return _counts(selection, selection.stamp)


def by_pair(selection: Selection) -> ByPair:
    return _by_pair(selection, selection.stamp)


def by_opponents(selection: Selection, player_id: int) -> ByPair:
    """One player's figures against each pair."""
    return _summed(selection.lines(), Q(first=player_id) | Q(second=player_id), "first_opponent", "second_opponent")


def by_player(pairs: ByPair) -> dict[int, Figures]:
    played = defaultdict(list)
    for pair, figures in pairs.items():
        for player_id in set(pair) - {NOBODY}:
            played[player_id].append(figures)
    return {pk: tuple(map(sum, zip(*figures, strict=True))) for pk, figures in played.items()}


def by_month(selection: Selection) -> dict[date, dict[int, Figures]]:
    """By each month's first day, the matches that each player won, lost and drew in it."""
    return _by_month(selection, selection.stamp, timezone.get_current_timezone_name())


@lru_cache(64)
def _counts(selection: Selection, _stamp: object) -> Counts:
    kinds = (Q(), Q(among_people=False), struck_in(selection.club_id))
    wanted = {name: Count("pk", filter=kind) for name, kind in zip(Counts._fields, kinds, strict=True)}
    return Counts(**selection.in_period().filter(team=0).aggregate(**wanted))


@lru_cache(64)
def _by_pair(selection: Selection, _stamp: object) -> ByPair:
    return _summed(selection.lines(), Q(), "first", "second")


def _summed(lines: QuerySet[LedgerLine], whose: Q, *pair: str) -> ByPair:
    """A line that is in parts gives only the match's result, and its parts give the rounds and Courts."""
    one, other = (Coalesce(name, NOBODY, output_field=IntegerField()) for name in pair)
    two = {"low": Least(one, other), "high": Greatest(one, other)}
    rounds = (Sum(name, filter=Q(in_parts=False), default=0) for name in FIGURES[2:])
    whole = lines.filter(whose).annotate(**two).values_list(*two)
    named = {f"sum_{name}": total for name, total in zip(FIGURES, (Sum("won"), Sum("lost"), *rounds), strict=True)}
    totals: ByPair = {row[:2]: row[2:] for row in whole.annotate(**named, sum_drawn=Sum("drawn"))}
    parts = LedgerPart.objects.filter(whose, line__in=lines.filter(in_parts=True))
    for row in parts.annotate(**two).values_list(*two, *FIGURES[2:]):
        totals[row[:2]] = tuple(map(add, totals.get(row[:2], (0,) * (len(FIGURES) + 1)), (0, 0, *row[2:], 0)))
    return totals


@lru_cache(64)
def _by_month(selection: Selection, _stamp: object, _zone: str) -> dict[date, dict[int, Figures]]:
    months: dict[date, dict[int, Figures]] = defaultdict(dict)
    zone = timezone.get_current_timezone()
    results = selection.lines().filter(Q(won=1) | Q(drawn=1, team=0))
    for at, drawn, *players in results.values_list(
        "at", "drawn", "first", "second", "first_opponent", "second_opponent"
    ):
        month = months[at.astimezone(zone).date().replace(day=1)]
        for place, player_id in enumerate(players):
            if player_id:
                result = (0, 0, 1) if drawn else (1, 0, 0) if place < 2 else (0, 1, 0)
                month[player_id] = tuple(map(add, month.get(player_id, (0, 0, 0)), result))
    return dict(months)
