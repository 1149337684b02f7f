"""Reading a ledger: totals by player, by pair and head to head, each month's champions, and the results behind them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from itertools import islice

from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.names import numbered
from games.display.percentages import percent
from games.models import Club, ClubPlayer, LedgerLine, LedgerPart, Strike

from . import sums
from .names import numbers_of
from .periods import start_of, start_of_month
from .places import Figures, matches_needed, places, played
from .sums import NOBODY


@dataclass(frozen=True)
class Total:
    names: tuple[str, ...]
    figures: Figures
    """As in `sums.FIGURES`. A champion has only the matches won, lost and drawn."""
    player: ClubPlayer | None = None
    place: int | None = None

    @property
    def cells(self) -> list[str]:
        return [f"{self.figures[place]}–{self.figures[place + 1]}" for place in range(0, len(self.figures) - 1, 2)]

    @property
    def drawn(self) -> int:
        return self.figures[-1]

    @property
    def rate(self) -> int | None:
        """The percentage of their matches that they won. A draw counts as half a win."""
        matches = played(self.figures)
        return percent(2 * self.figures[0] + self.drawn, 2 * matches) if matches else None


@dataclass(frozen=True)
class Ranking:
    totals: list[Total]
    needed: int
    """How many matches a place takes."""
    has_more: bool

    def leaders(self, most: int, reader: ClubPlayer) -> "Ranking":
        """The first few, and then the reader if they are further down."""
        shown = [total for number, total in enumerate(self.totals) if number < most or total.player == reader]
        return Ranking(shown, self.needed, len(shown) < len(self.totals))


@dataclass(frozen=True)
class Entry:
    """A result, from one team's side."""

    line: LedgerLine
    ours: tuple[str, str]
    theirs: tuple[str, str]
    strike: Strike | None = None
    struck_by: str = ""

    @property
    def url(self) -> str:
        line = self.line
        return reverse("match", args=[line.match_id]) if line.match_id else reverse("scorepad", args=[line.scorepad_id])


class Ledger:
    def __init__(
        self, club: Club, period: str = "all", *, people_only: bool = False, with_struck: bool = False
    ) -> None:
        self.club, self.period = club, period
        self.people_only, self.with_struck = people_only, with_struck
        self.players = {player.pk: player for player in club.players.select_related("user")}
        numbers = numbers_of(self.players.values())
        self.names = {pk: numbered(player.name, numbers[pk]) for pk, player in self.players.items()}

    @cached_property
    def strikes(self) -> dict[str | None, Strike]:
        """By the id of the match or the scorepad."""
        return {strike.match_id or strike.scorepad_id: strike for strike in self.club.strikes.all()}

    @cached_property
    def selection(self) -> sums.Selection:
        # A player whose lines have passed to another is left without a user, or without a place among the names.
        nameless = frozenset((pk, each.user_id is None, each.named_at is None) for pk, each in self.players.items())
        return sums.Selection(
            self.club.pk,
            since=start_of(self.period, self.club),
            before=None,
            people_only=self.people_only,
            leaves_out_struck=bool(self.strikes) and not self.with_struck,
            revision=(frozenset(self.strikes), nameless),
        )

    @cached_property
    def _by_pair(self) -> sums.ByPair:
        return sums.by_pair(self.selection)

    def of_players(self) -> Ranking:
        return self._ranking({(pk,): figures for pk, figures in sums.by_player(self._by_pair).items()})

    def of_pairs(self, most: int | None = None) -> Ranking:
        whole: dict[tuple[int, ...], Figures] = {p: figures for p, figures in self._by_pair.items() if NOBODY not in p}
        return self._ranking(whole, most)

    def by_player_and_pair(self) -> tuple[list[Total], list[Total]]:
        """Those with the most wins first."""
        return _most_wins_first(self.of_players().totals), _most_wins_first(self.of_pairs().totals)

    def against(self, player_id: int) -> list[Total]:
        """This player's figures against each of the others."""
        others = sums.by_player(sums.by_opponents(self.selection, player_id))
        return _most_wins_first(Total((self.names[pk],), figures, self.players[pk]) for pk, figures in others.items())

    def champions(self) -> dict[date, list[Total]]:
        """Whoever came first among four people in each month that is over, the latest first."""
        past = replace(
            self.selection, since=None, before=start_of_month(), people_only=True, leaves_out_struck=bool(self.strikes)
        )

        def leaders(players: Mapping[int, Figures]) -> list[Total]:
            first = (pk for pk, place in places(players, matches_needed(players, "month")).items() if place == 1)
            return _most_wins_first(Total((self.names[pk],), players[pk], self.players[pk], 1) for pk in first)

        return {month: leaders(players) for month, players in sorted(sums.by_month(past).items(), reverse=True)}

    def results(self) -> QuerySet[LedgerLine]:
        """One line for each, whether it counts or not, the latest first: the winners', or else the first team's."""
        return self.selection.in_period().filter(Q(won=1) | Q(team=0, lost=0)).order_by("-at", "-pk")

    def last_court(self) -> Entry | None:
        line = self.selection.lines().exclude(last_court=None).order_by("-at", "-last_court").first()
        if line is None:
            return None
        return self.entry(line, line.parts.filter(last_court=line.last_court).first() if line.in_parts else None)

    def sweeps(self, most: int) -> list[Entry]:
        """The latest matches in which a team played on and took all thirteen."""
        lines = self.selection.lines().filter(last_sweep__isnull=False).order_by("-at")[:most]
        return [self.entry(line, line.parts.filter(last_sweep=line.last_sweep).first()) for line in lines]

    def entry(self, line: LedgerLine, part: LedgerPart | None = None) -> Entry:
        """With the names of those who played `part`, if that is given."""
        who, strike = part or line, self.strikes.get(line.match_id or line.scorepad_id)
        ours = self._name(who.first_id), self._name(who.second_id)
        theirs = self._name(who.first_opponent_id), self._name(who.second_opponent_id)
        return Entry(line, ours, theirs, strike, self._name(strike.by_id) if strike else "")

    def _name(self, player_id: int | None) -> str:
        return self.names[player_id] if player_id else _("Computer")

    def _ranking(self, figures: Mapping[tuple[int, ...], Figures], most: int | None = None) -> Ranking:
        needed = matches_needed(figures, self.period)
        totals = [
            Total(tuple(map(self._name, ids)), figures[ids], self.players[ids[0]] if len(ids) == 1 else None, place)
            for ids, place in islice(places(dict(sorted(figures.items())), needed).items(), most)
        ]
        return Ranking(totals, needed, len(totals) < len(figures))


def _most_wins_first(totals: Iterable[Total]) -> list[Total]:
    def order(total: Total) -> tuple[object, ...]:
        won, lost, *others = total.figures
        return -won, lost, -sum(others[:1]), total.names

    return sorted(totals, key=order)
