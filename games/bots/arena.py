"""Two players against each other, each deal played twice with the teams swapped to cancel the luck."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from math import inf, sqrt
from random import Random
from statistics import fmean, stdev

from games.rules import DECK, Result, Round, Rules, Standing, settle
from games.rules.actions import REDEAL
from games.rules.round import Deck

from .players import Player
from .teams import Team

_Z_95 = 1.96


@dataclass(frozen=True, slots=True)
class Pair:
    """Both rounds of one deal, from the first player's side."""

    calling: int
    defending: int
    """The points it scored in each round, or minus those that the other player did."""

    @property
    def won(self) -> int:
        return (self.calling > 0) + (self.defending > 0)

    @property
    def points(self) -> int:
        return max(self.calling, 0) + max(self.defending, 0)

    @property
    def points_against(self) -> int:
        return self.points - self.calling - self.defending


@dataclass(frozen=True, slots=True)
class Estimate:
    mean: float
    margin: float
    """Half the width of the 95% interval."""


def play_round(rules: Rules, caller: int, decks: Sequence[Deck], teams: Sequence[Player], rng: Random) -> Result:
    """Play the first round of a match. The second of `decks` serves a redeal."""
    round = Round.start(rules, caller, decks[0])
    while (seat := round.board.turn) is not None:
        action = teams[seat % 2](round.view(seat), rng)
        round = round.after(action, decks[1] if action == REDEAL else None)
    for team, players in enumerate(teams):
        if isinstance(players, Team):
            players.watch(round, team)
    return settle(Standing(caller), round.board)


def play_deal(rules: Rules, decks: Sequence[Deck], first: Player, second: Player, rng: Random) -> Pair:
    """Play a deal twice: `first` calls, and then it defends."""
    points = []
    for team, teams in enumerate(((first, second), (second, first))):
        result = play_round(rules, 0, decks, teams, rng)
        points.append(result.points if result.winner == team else -result.points)
    return Pair(*points)


def play_deals(rules: Rules, first: Player, second: Player, deals: int, rng: Random) -> Iterator[Pair]:
    for _ in range(deals):
        decks = [rng.sample(DECK, len(DECK)) for _ in range(2)]
        # The players draw from a generator of their own, so that a seed means the same deals whoever plays.
        yield play_deal(rules, decks, first, second, Random(rng.getrandbits(64)))


def estimate(samples: Sequence[float]) -> Estimate:
    """The mean of one figure for each deal. A deal is the unit, as its two rounds are not independent."""
    margin = _Z_95 * stdev(samples) / sqrt(len(samples)) if len(samples) > 1 else inf
    return Estimate(fmean(samples), margin)


def rounds_won(pairs: Sequence[Pair]) -> Estimate:
    """The first player's share of the rounds, in percent."""
    return estimate([50 * pair.won for pair in pairs])


def lead_in_points(pairs: Sequence[Pair]) -> Estimate:
    """How many more points a round the first player scores than the second."""
    return estimate([(pair.points - pair.points_against) / 2 for pair in pairs])


def matches_won(pairs: Sequence[Pair], target: int) -> float:
    """The percentage of matches that the first player would win, after a toss, if their rounds went as these did."""
    rounds = {True: Counter(pair.calling for pair in pairs), False: Counter(pair.defending for pair in pairs)}

    @cache
    def chance(ours: int, theirs: int, calling: bool) -> float:
        if max(ours, theirs) >= target:
            return float(ours >= target)
        # The team that wins a round calls the next.
        return sum(
            times / len(pairs) * chance(ours + max(points, 0), theirs + max(-points, 0), points > 0)
            for points, times in rounds[calling].items()
        )

    return 50 * (chance(0, 0, True) + chance(0, 0, False))
