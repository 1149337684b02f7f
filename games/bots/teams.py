"""A team in the arena, whose two seats may be different programs."""

from collections.abc import Collection
from dataclasses import replace
from random import Random

from games.rules import Action, Round, SeatView, team_of
from games.rules.view import Impressions

from .players import Player, impressions_after

ROUNDS_IN_A_MATCH = 8
"""About as long as a Classic match to 5. After so many, a Master meets the same players as strangers."""


class Team:
    """It plays for both seats of whichever team it is asked about."""

    def __init__(self, first: Player, second: Player, masters: Collection[Player] = ()) -> None:
        """A player who is among `masters` is known to its partner as a Master."""
        self.players, self.masters = [first, second], masters
        self._impressions: Impressions = ()
        """As if the team sat in seats 0 and 2."""
        self._rounds = 0

    def __call__(self, view: SeatView, rng: Random) -> Action:
        seat = view.seat or 0
        seats = (team_of(seat) + 2 * place for place, player in enumerate(self.players) if player in self.masters)
        view = replace(view, masters=tuple(seats), impressions=_turned(self._impressions, team_of(seat)))
        return self.players[seat // 2](view, rng)

    def watch(self, round: Round, team: int) -> None:
        """Take note of a round that it has played as `team`."""
        self._rounds += 1
        if not self.masters or self._rounds % ROUNDS_IN_A_MATCH == 0:
            self._impressions = ()
        else:
            self._impressions = _turned(impressions_after(round, _turned(self._impressions, team)), team)

    def change_seats(self) -> None:
        """Between deals, so that each is the caller as often as the other. Its opponents must change too."""
        self.players.reverse()
        self._impressions = self._impressions[2:] + self._impressions[:2]


def _turned(impressions: Impressions, team: int) -> Impressions:
    """When the teams swap, each player swaps with a neighbour: seat 0 with 1, and 2 with 3."""
    return tuple(impressions[seat ^ team] for seat in range(len(impressions)))
