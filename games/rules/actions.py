"""Actions in notation: a card, "call:H", "later:13", "redeal" or "bayasi"."""

from typing import TypeAlias

from .cards import SUITS, Suit, parse_card
from .errors import Unreadable, quoted

Action: TypeAlias = str

REDEAL = "redeal"
BAYASI = "bayasi"


def call(suit: Suit) -> Action:
    return f"call:{suit}"


def later(position: int) -> Action:
    """Let the caller's card at `position` (6 to 13, in the order dealt) name the trump."""
    return f"later:{position}"


CALLS = {call(suit): suit for suit in SUITS}
LATER_CARDS = {later(position): position for position in range(6, 14)}
_WORDS = {action.lower(): action for action in (*CALLS, *LATER_CARDS, REDEAL, BAYASI)}


def parse_action(text: object) -> Action:
    """Read one action in any letter case."""
    if isinstance(text, str) and (word := _WORDS.get(text.strip().lower())):
        return word
    try:
        return parse_card(text)
    except Unreadable:
        raise Unreadable(f"{quoted(text)} is not an action") from None
