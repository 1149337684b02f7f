"""What one seat knows. Templates and computer players get this and nothing else."""

from dataclasses import dataclass

from .actions import Action
from .board import Board
from .cards import Card


@dataclass(frozen=True, slots=True)
class SeatView:
    board: Board
    seat: int | None
    """None for a spectator."""
    hand: tuple[Card, ...] = ()
    open_hand: tuple[Card, ...] | None = None
    """What an opposing declarer of bayasi holds now."""
    score: tuple[int, int] = (0, 0)

    @property
    def legal(self) -> tuple[Action, ...]:
        """What this seat may do now: nothing, unless it is its turn."""
        return self.board.legal(self.hand) if self.board.turn == self.seat else ()
