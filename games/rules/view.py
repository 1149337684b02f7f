"""What one seat knows. Templates and computer players get this and nothing else."""

from dataclasses import dataclass
from typing import TypeAlias

from .actions import SEAL, Action, seal
from .board import Board
from .cards import FACE_DOWN, Card, Suit, suit_of

Impressions: TypeAlias = tuple[tuple[float, ...], ...]
"""For each seat, the logarithm of how well each of Master's four styles explains its cards."""


@dataclass(frozen=True, slots=True)
class SeatView:
    board: Board
    seat: int | None
    """None for a spectator."""
    hand: tuple[Card, ...] = ()
    open_hand: tuple[Card, ...] | None = None
    """What an opposing declarer of bayasi holds now."""
    score: tuple[int, int] = (0, 0)
    sealed: Card | None = None
    """In Band Rung, the card that the caller sealed. The others get it, and the next, when the round is over."""
    face_down: tuple[Card, ...] = ()
    """What the caller has played face down, in order."""
    deal: int = 0
    """In a match of a set number of deals, which one this is, from 1. It is 0 if that is not known."""
    masters: tuple[int, ...] = ()
    """The seats that Master is known to play. Anybody may be in the others."""
    impressions: Impressions = ()
    """What the earlier rounds of the match showed of each seat, from `games.bots.impressions_after`."""

    @property
    def trump(self) -> Suit | None:
        """As this seat knows it."""
        return suit_of(self.sealed) if self.sealed else self.board.trump

    @property
    def actions(self) -> tuple[Action, ...]:
        """The board's, with the hidden cards that this seat knows put in."""
        if self.sealed is None:
            return self.board.actions
        hidden = iter(self.face_down)
        known = {SEAL: seal(self.sealed)}
        return tuple(
            next(hidden) if action == FACE_DOWN else known.get(action, action) for action in self.board.actions
        )

    @property
    def legal(self) -> tuple[Action, ...]:
        """What this seat may do now: nothing, unless it is its turn."""
        return self.board.legal(self.hand, self.sealed) if self.board.turn == self.seat else ()
