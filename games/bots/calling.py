"""Naming the trump, or asking for a redeal or a later card instead."""

from collections.abc import Sequence

from games.rules import SUITS, Card, Suit
from games.rules.cards import of_suit, rank_of


def best_suit(hand: Sequence[Card]) -> Suit:
    """The longest suit, and of two as long the one with the higher cards."""

    def strength(suit: Suit) -> tuple[int, int]:
        cards = of_suit(hand, suit)
        return len(cards), sum(rank_of(card) ** 2 for card in cards)

    return max(SUITS, key=strength)
