"""Reading a ledger: totals by player, by pair and head to head, and the results behind them."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from django.db.models import IntegerField, Q, QuerySet, Sum
from django.db.models.functions import Coalesce, Greatest, Least
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.names import numbered
from games.models import Club, ClubPlayer, LedgerLine

from .names import numbers_of

PERIODS = {"month": gettext_lazy("This month"), "year": gettext_lazy("This year"), "all": gettext_lazy("All time")}
FIGURES = ("won", "lost", "rounds_won", "rounds_lost", "courts_given", "courts_taken")
NOBODY = 0


@dataclass(frozen=True)
class Total:
    names: tuple[str, ...]
    figures: tuple[int, ...]
    """As in `FIGURES`."""
    player: ClubPlayer | None = None

    @property
    def cells(self) -> list[str]:
        return [f"{self.figures[place]}–{self.figures[place + 1]}" for place in range(0, len(FIGURES), 2)]


@dataclass(frozen=True)
class Entry:
    """A result, from one team's side."""

    line: LedgerLine
    ours: tuple[str, str]
    theirs: tuple[str, str]

    @property
    def url(self) -> str:
        line = self.line
        return reverse("match", args=[line.match_id]) if line.match_id else reverse("scorepad", args=[line.scorepad_id])


class Ledger:
    def __init__(self, club: Club, period: str = "all") -> None:
        self.club = club
        self.players = {player.pk: player for player in club.players.select_related("user")}
        numbers = numbers_of(self.players.values())
        self.names = {pk: numbered(player.name, numbers[pk]) for pk, player in self.players.items()}
        since = _start_of(period)
        self.lines = club.ledger.filter(at__gte=since) if since else club.ledger.all()

    def by_player_and_pair(self) -> tuple[list[Total], list[Total]]:
        pairs = _by_pair(self.lines, "first", "second")
        whole = [Total((self.names[a], self.names[b]), figures) for a, b, figures in pairs if NOBODY not in (a, b)]
        return self._by_player(pairs), _best_first(whole)

    def against(self, player_id: int) -> list[Total]:
        """This player's figures against each of the others."""
        own = self.lines.filter(Q(first=player_id) | Q(second=player_id))
        return self._by_player(_by_pair(own, "first_opponent", "second_opponent"))

    def results(self) -> QuerySet[LedgerLine]:
        """One line for each, the latest first: the winners', or else the first team's."""
        return self.lines.filter(Q(won=1) | Q(team=0, lost=0)).order_by("-at", "-pk")

    def last_court(self) -> Entry | None:
        line = self.lines.exclude(last_court=None).order_by("-at", "-last_court").first()
        return self.entry(line) if line else None

    def entry(self, line: LedgerLine) -> Entry:
        ours, theirs = (line.first_id, line.second_id), (line.first_opponent_id, line.second_opponent_id)
        return Entry(line, (self._name(ours[0]), self._name(ours[1])), (self._name(theirs[0]), self._name(theirs[1])))

    def _name(self, player_id: int | None) -> str:
        return self.names[player_id] if player_id else _("Computer")

    def _by_player(self, pairs: Iterable[tuple[int, int, tuple[int, ...]]]) -> list[Total]:
        played = defaultdict(list)
        for first, second, figures in pairs:
            for player_id in {first, second} - {NOBODY}:
                played[player_id].append(figures)
        sums = {pk: tuple(map(sum, zip(*figures, strict=True))) for pk, figures in played.items()}
        return _best_first(Total((self.names[pk],), figures, self.players[pk]) for pk, figures in sums.items())


def _start_of(period: str) -> datetime | None:
    this_month = timezone.localtime().replace(day=1, hour=0, minute=0, second=0, microsecond=0)
    return {"month": this_month, "year": this_month.replace(month=1)}.get(period)


def _by_pair(lines: QuerySet[LedgerLine], first: str, second: str) -> list[tuple[int, int, tuple[int, ...]]]:
    """Summed in the database, whichever way round the two sat."""
    one, other = (Coalesce(name, NOBODY, output_field=IntegerField()) for name in (first, second))
    grouped = lines.annotate(low=Least(one, other), high=Greatest(one, other)).values_list("low", "high")
    return [(row[0], row[1], row[2:]) for row in grouped.annotate(*map(Sum, FIGURES))]


def _best_first(totals: Iterable[Total]) -> list[Total]:
    return sorted(totals, key=lambda total: (-total.figures[0], total.figures[1], -total.figures[2], total.names))
