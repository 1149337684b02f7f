"""Naming the trump, or asking for a redeal or a later card instead."""

from collections.abc import Sequence

from games.rules import SUITS, Card, Suit
from games.rules.cards import JACK, of_suit, rank_of


def best_suit(hand: Sequence[Card]) -> Suit:
    """The longest suit, and of two as long the one with the higher cards."""

    def strength(suit: Suit) -> tuple[int, int]:
        cards = of_suit(hand, suit)
        return len(cards), sum(rank_of(card) ** 2 for card in cards)

    return max(SUITS, key=strength)


def wants_redeal(hand: Sequence[Card]) -> bool:
    """Five low cards are worse than a new deal, unless four of them are of one suit."""
    return len(of_suit(hand, best_suit(hand))) < 4


def wants_later_card(hand: Sequence[Card]) -> bool:
    """With two small cards and three lone ones, a later card's suit is as long, and may be higher."""
    longest = of_suit(hand, best_suit(hand))
    high_cards = [card for card in hand if rank_of(card) >= JACK]
    every_suit = all(of_suit(hand, suit) for suit in SUITS)
    return every_suit and len(high_cards) >= 2 and not set(longest) & set(high_cards)
