"""Smart: a player that counts the cards and follows the tactics of the game."""

from dataclasses import dataclass
from random import Random

from games.rules import SUITS, Action, SeatView
from games.rules.actions import call

from .calling import best_suit
from .counting import Count
from .following import follow
from .leading import lead


@dataclass(frozen=True, slots=True)
class Habits:
    """Parts of Smart's game that can be switched off, to measure what each is worth."""

    pile: bool = True
    signals: bool = True
    redeal: bool = True
    later_card: bool = True
    bayasi: bool = True


ALL_HABITS = Habits()


def smart(view: SeatView, rng: Random, habits: Habits = ALL_HABITS) -> Action:
    board = view.board
    if board.calling:
        return call(best_suit(view.hand) if view.hand else rng.choice(SUITS))
    if len(legal := view.legal) == 1:
        return legal[0]
    count = Count(view, signals=habits.signals)
    for_pile = habits.pile and board.rules.collect == "double"
    if board.cards:
        return follow(count, for_pile=for_pile)
    return lead(count, for_pile=for_pile, signals=habits.signals)
