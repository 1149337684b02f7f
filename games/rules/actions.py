"""Actions in notation: a card, "call:H", "call:naras", "later:13", "seal:9H", or one of the words below."""

from typing import TypeAlias

from .cards import DECK, FACE_DOWN, ORDERS, SUITS, Card, Suit, is_card, parse_card
from .errors import Unreadable, quoted

Action: TypeAlias = str

REDEAL = "redeal"
BAYASI = "bayasi"
OPEN = "open"
STOP, PLAY_ON = "stop", "play_on"
SEAL = "seal"
"""The sealing of a card, as those who cannot see it know it."""


def call(suit: Suit) -> Action:
    return f"call:{suit}"


def later(position: int) -> Action:
    """Let the caller's card at `position` (6 to 13, in the order dealt) name the trump."""
    return f"later:{position}"


def seal(card: Card) -> Action:
    return f"{SEAL}:{card}"


def is_play(action: Action) -> bool:
    """Whether it put a card on the trick, face up or face down."""
    return is_card(action) or action == FACE_DOWN


SEALS = {seal(card): card for card in DECK}
CALLS = {call(suit): suit for suit in SUITS}
NO_TRUMP_CALLS = {f"call:{order}": order for order in ORDERS}
LATER_CARDS = {later(position): position for position in range(6, 14)}
_WORDS = {
    action.lower(): action
    for action in (*CALLS, *NO_TRUMP_CALLS, *LATER_CARDS, *SEALS, OPEN, REDEAL, BAYASI, STOP, PLAY_ON)
}
_WORDS |= {action.lower().replace(":t", ":10"): action for action in SEALS}


def parse_action(text: object) -> Action:
    """Read one action in any letter case."""
    if isinstance(text, str) and (word := _WORDS.get(text.strip().lower())):
        return word
    try:
        return parse_card(text)
    except Unreadable:
        raise Unreadable(f"{quoted(text)} is not an action") from None
