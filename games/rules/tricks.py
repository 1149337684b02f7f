"""A finished trick, and whether it collects the pile."""

from dataclasses import dataclass
from enum import StrEnum

from .cards import ACE, Card, Suit, best_card, rank_of
from .options import Rules
from .seats import team_of

LAST_TRICK = 13


class Bar(StrEnum):
    """Why two tricks running collected nothing."""

    NO_TRUMP = "no_trump"
    SEALED = "sealed"
    TRICK_NUMBER = "trick_number"
    TWO_ACES = "two_aces"


@dataclass(frozen=True, slots=True)
class Trick:
    number: int
    leader: int
    cards: tuple[Card, ...]
    winner: int
    collected: int
    """How many tricks the winner's team took with this one; 0 if it went on the pile."""
    barred: Bar | None = None
    won_sealed: bool = False
    """In Band Rung, the winning card was played before the opening."""

    @property
    def winning_card(self) -> Card:
        return self.cards[(self.winner - self.leader) % 4]

    @property
    def plays(self) -> tuple[tuple[int, Card], ...]:
        return seated(self.leader, self.cards)


def seated(leader: int, cards: tuple[Card, ...]) -> tuple[tuple[int, Card], ...]:
    """(seat, card) for each card of a trick, in the order played."""
    return tuple(((leader + place) % 4, card) for place, card in enumerate(cards))


def trick_winner(leader: int, cards: tuple[Card, ...], trump: Suit | None, order: str | None = None) -> int:
    """The seat that wins, or is winning, a trick."""
    return (leader + cards.index(best_card(cards, trump, order))) % 4


def pairs(rules: Rules, first: int, second: int) -> bool:
    """Whether wins by these two seats, one after the other, are "two running"."""
    return first == second if rules.pair_by == "player" else team_of(first) == team_of(second)


def pickup(
    rules: Rules, number: int, winner: int, card: Card, *, run: Trick | None, began_with_trump: bool
) -> tuple[bool, Bar | None]:
    """Whether winning trick `number` with `card` collects, and the bar if one prevents it.

    `run` is the trick before, if that still lies on the pile.
    """
    if rules.collect == "single" or number == LAST_TRICK:
        return True, None
    if run is None or not pairs(rules, run.winner, winner):
        return False, None
    if run.won_sealed:
        return False, Bar.SEALED
    if not began_with_trump:
        return False, Bar.NO_TRUMP
    if number in rules.no_pickup_at:
        return False, Bar.TRICK_NUMBER
    if rules.ace_rule and rank_of(card) == rank_of(run.winning_card) == ACE:
        return False, Bar.TWO_ACES
    return True, None
