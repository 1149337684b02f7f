"""Naming the trump, or asking for a redeal or a later card instead."""

from collections.abc import Sequence

from games.rules import SUITS, Card, Suit
from games.rules.cards import JACK, ORDERS, of_suit, rank_of, strength_of

# What each thing adds to the chance of the round, in percent, from `python -m benchmarks.cousins --fit`.
WITHOUT_A_TRUMP = {14: 16, 13: 11, 12: 8, 11: 4}
IN_A_SUIT = {14: 11, 13: 9, 12: 4, 11: 2}
WITH_A_TRUMP, PER_TRUMP = -12, 9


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


def strength_without_a_trump(hand: Sequence[Card], order: str) -> float:
    return sum(WITHOUT_A_TRUMP.get(strength_of(card, order), 0) for card in hand)


def strength_with_a_trump(hand: Sequence[Card]) -> float:
    trumps = of_suit(hand, best_suit(hand))
    return WITH_A_TRUMP + PER_TRUMP * len(trumps) + sum(IN_A_SUIT.get(rank_of(card), 0) for card in hand)


def best_order(hand: Sequence[Card]) -> str | None:
    """The call without a trump that suits these five cards, if one suits them better than their longest suit."""
    order = max(ORDERS, key=lambda each: strength_without_a_trump(hand, each))
    return order if strength_without_a_trump(hand, order) > strength_with_a_trump(hand) else None
