"""What an imagined seat does on its turn, knowing only its own cards: the policy, and Band Rung's habits around it."""

from .native import Ints, Weights, count, highest, kernel, lowest
from .policy import best_of
from .state import (
    BEST_SEAT,
    CALLER,
    DOUBLE,
    ENDING,
    EVERY_TWO,
    EXPERT,
    HAND,
    NO_TRUMP,
    OPEN,
    PLACE,
    PLAYING,
    SEALED,
    SEALED_CARD,
    SLIPS,
    STYLE,
    SUIT,
    TRICKS,
    TRUMP,
    TURN,
    UNPLAYED,
    legal,
    may_open,
    play,
    suit_cards,
)

_LARGE_PILE = 7


@kernel
def _has_a_top_card(state: Ints, hand: int) -> bool:
    tops = 0
    for suit in range(4):
        cards = state[UNPLAYED] & suit_cards(suit)
        tops |= cards & 1 << highest(cards | 1)
    return bool(hand & tops)


@kernel
def _open_or_throw(state: Ints, hand: int) -> int:
    """For a seat that cannot follow, and does not know the trump."""
    if state[DOUBLE]:
        wanted = state[TRICKS] >= _LARGE_PILE or _has_a_top_card(state, hand)
    else:
        wanted = state[BEST_SEAT] != state[TURN] ^ 2
    rank = lowest((hand | hand >> 16 | hand >> 32 | hand >> 48) & SUIT)
    return OPEN if wanted else lowest(hand & EVERY_TWO << rank)


@kernel
def _as_the_caller(state: Ints, hand: int, weights: Weights, sheet: Ints) -> int:
    """It chooses as if the card were open, and opens if its choice needs that."""
    can_open, sealed = may_open(state, hand), state[SEALED_CARD]
    state[TRUMP], state[SEALED] = highest(sealed) >> 4, 0
    card = best_of(state, hand | sealed if can_open else hand, weights, sheet)
    cuts = state[PLACE] != 0 and card >> 4 == state[TRUMP]
    state[TRUMP], state[SEALED] = NO_TRUMP, 1
    return OPEN if can_open and (cuts or sealed >> card & 1) else card


@kernel
def favourite(state: Ints, weights: Weights, sheet: Ints) -> int:
    """A card, or OPEN."""
    hand = state[HAND + state[TURN]]
    if state[SEALED] and state[TURN] == state[CALLER]:
        return _as_the_caller(state, hand, weights, sheet)
    return _open_or_throw(state, hand) if may_open(state, hand) else best_of(state, hand, weights, sheet)


@kernel
def _slip(state: Ints) -> int:
    """Any legal card. It follows from the position, so that moves are compared on the same luck."""
    cards = legal(state, state[HAND + state[TURN]])
    for _ in range((state[SLIPS] + cards) % 1009 % count(cards)):
        cards &= cards - 1
    return lowest(cards)


@kernel
def play_out(state: Ints, styles: Weights, sheet: Ints) -> None:
    while state[TRICKS] < 13:
        if state[SLIPS] >> (4 * state[TRICKS] + state[TURN]) & 1 and state[SEALED] == 0:
            play(state, _slip(state))
            continue
        # The club style was learnt from rounds that stop once they are decided.
        style = state[STYLE + state[TURN]] if state[ENDING] == PLAYING else EXPERT
        play(state, favourite(state, styles[style], sheet))
