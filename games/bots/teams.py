"""A team in the arena, whose two seats may be different programs."""

from collections.abc import Collection
from dataclasses import replace
from random import Random

from games.rules import Action, SeatView, team_of

from .players import Player


class Team:
    """It plays for both seats of whichever team it is asked about."""

    def __init__(self, first: Player, second: Player, masters: Collection[Player] = ()) -> None:
        """A player who is among `masters` is known to its partner as a Master."""
        self.players, self.masters = [first, second], masters

    def __call__(self, view: SeatView, rng: Random) -> Action:
        seat = view.seat or 0
        seats = (team_of(seat) + 2 * place for place, player in enumerate(self.players) if player in self.masters)
        return self.players[seat // 2](replace(view, masters=tuple(seats)), rng)

    def change_seats(self) -> None:
        """Between deals, so that each is the caller as often as the other."""
        self.players.reverse()
