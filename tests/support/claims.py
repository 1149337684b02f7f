"""Deals in which seat 0 calls and holds chosen cards, and claiming in them."""

from games.live.tasks import attend
from games.rules import DECK
from tests.support.tables import tell

SEVEN_SURE = "AS KS QS JS TS 9S 8S 2H 3H 2D 3D 2C 3C"
"""With spades as trump, it takes the first seven tricks."""


def deck_with(hand):
    """The caller gets `hand`, in that order. The other cards are spread evenly."""
    own, rest = hand.split(), [card for card in DECK if card not in hand.split()]
    rest = [rest[7 * place % len(rest)] for place in range(len(rest))]
    return " ".join([*own[:5], *rest[:15], *own[5:9], *rest[15:27], *own[9:], *rest[27:]])


def claim_the_rest(room, user):
    tell(room, user, "claim")
    attend(room.pk)
