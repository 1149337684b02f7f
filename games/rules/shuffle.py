"""The fair shuffle: every deck follows from a committed secret and the players' salts."""

import hashlib
import hmac
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from .cards import DECK, Card, rank_of

SECRET_BYTES = 32


def is_salt(text: object) -> bool:
    return isinstance(text, str) and re.fullmatch("[0-9a-f]{0,64}", text) is not None


def commitment(secret: bytes) -> str:
    return hashlib.sha256(secret).hexdigest()


@dataclass(frozen=True, slots=True)
class Shuffler:
    secret: bytes = field(repr=False)
    salts: tuple[str, ...] = ("", "", "", "")
    shared: bool = False
    """Many tables play these decks, so each deal and redeal has a number of its own, whatever came before it."""

    def deck(self, number: int) -> tuple[Card, ...]:
        """Shuffle `number` of the match, counted from 0."""
        prefix = "|".join(("courtpiece-v1", *self.salts, str(number), ""))
        return tuple(sorted(DECK, key=lambda card: hmac.digest(self.secret, (prefix + card).encode(), "sha256")))

    def shared_deck(self, deal: int, *, redeal: bool = False) -> tuple[Card, ...]:
        """Deals are counted from 0."""
        return self.deck(shared_number(deal, redeal=redeal))


def shared_number(deal: int, *, redeal: bool = False) -> int:
    return 2 * deal + redeal


def toss_winner(draw: Sequence[Card]) -> int | None:
    """The seat that drew the highest rank, or None if that rank was drawn more than once."""
    ranks = [rank_of(card) for card in draw]
    return ranks.index(max(ranks)) if ranks.count(max(ranks)) == 1 else None


def toss(deck: Callable[[int], Sequence[Card]]) -> tuple[list[tuple[Card, ...]], int]:
    """Draw from shuffles 0, 1, … until one seat is highest. Returns every draw, and that seat."""
    draws: list[tuple[Card, ...]] = []
    while True:
        draws.append(tuple(deck(len(draws))[:4]))
        if (caller := toss_winner(draws[-1])) is not None:
            return draws, caller
