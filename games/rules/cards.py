"""Cards and suits. A card is its two-letter notation, rank first: "AS", "TD"."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

from .errors import Unreadable, quoted

Card: TypeAlias = str
Suit: TypeAlias = str

RANKS = "23456789TJQKA"
SPADES, HEARTS, DIAMONDS, CLUBS = SUITS = ("S", "H", "D", "C")
SUIT_NAMES = {SPADES: "spades", HEARTS: "hearts", DIAMONDS: "diamonds", CLUBS: "clubs"}
TEN, JACK, QUEEN, KING, ACE = range(10, 15)

DECK: tuple[Card, ...] = tuple(rank + suit for suit in SUITS for rank in RANKS)
FACE_DOWN: Card = "??"
"""A card played face down, as the others know it. It beats nothing, and is of no suit."""
_RANK = {card: RANKS.index(card[0]) + 2 for card in DECK}

SARAS, NARAS, TAK_NARAS = "saras", "naras", "taknaras"
ORDERS = {SARAS: RANKS, NARAS: RANKS[::-1], TAK_NARAS: "KQJT98765432A"}
"""For each call without a trump, the ranks from the worst to the best."""
_STRENGTH: dict[str | None, dict[Card, int]] = {
    order: {card: ranks.index(card[0]) + 2 for card in DECK} for order, ranks in ((None, RANKS), *ORDERS.items())
}


def is_card(text: str) -> bool:
    return text in _RANK


def rank_of(card: Card) -> int:
    """2 to 14, Ace high."""
    return _RANK[card]


def strength_of(card: Card, order: str | None = None) -> int:
    """2 for the worst card of a suit and 14 for the best, under one of `ORDERS`. With none, it is the rank."""
    return _STRENGTH[order][card]


def suit_of(card: Card) -> Suit:
    return card[1]


def of_suit(cards: Iterable[Card], suit: Suit | None) -> tuple[Card, ...]:
    return tuple(card for card in cards if card[1] == suit)


def beats(card: Card, best: Card, trump: Suit | None, order: str | None = None) -> bool:
    """Whether `card` takes the trick from `best`, the card that holds it so far."""
    if card[1] == best[1]:
        return _STRENGTH[order][card] > _STRENGTH[order][best]
    return card[1] == trump


def best_card(cards: Sequence[Card], trump: Suit | None, order: str | None = None) -> Card:
    """The card that wins among `cards`, which are in the order played."""
    best = cards[0]
    for card in cards[1:]:
        if beats(card, best, trump, order):
            best = card
    return best


def parse_card(text: object) -> Card:
    """Read a card in any letter case, with "10" or "T" for the ten."""
    card = text.strip().upper().replace("10", "T") if isinstance(text, str) and text.isascii() else ""
    if not is_card(card):
        raise Unreadable(f"{quoted(text)} is not a card")
    return card


def parse_cards(text: object) -> tuple[Card, ...]:
    """Read distinct cards separated by spaces."""
    if not isinstance(text, str):
        raise Unreadable(f"expected cards separated by spaces, not {quoted(text)}")
    cards: dict[Card, None] = {}
    for word in text.split():
        card = parse_card(word)
        if card in cards:
            raise Unreadable(f"{card} appears twice")
        cards[card] = None
    return tuple(cards)


def parse_deck(text: object) -> tuple[Card, ...]:
    cards = parse_cards(text)
    if len(cards) != len(DECK):
        raise Unreadable(f"a deck has 52 cards, not {len(cards)}")
    return cards
