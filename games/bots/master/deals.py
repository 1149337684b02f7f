"""Dealing the cards that a seat cannot see, so that every deal that fits what it knows is as likely as the next."""

from math import factorial

import numpy as np

from .native import Dice, Floats, Ints, count, fraction, kernel, lowest, roll
from .state import (
    ALL_CARDS,
    CALLER,
    FACE_DOWN,
    HAND,
    PLACE,
    SEALED,
    SEALED_CARD,
    TRICKS,
    TURN,
    UNPLAYED,
    VOIDS,
    suit_cards,
)

WAYS = (5, 14, 14)
"""The shape of the table that `count_deals` fills."""
_FACTORIAL = np.array([float(factorial(n)) for n in range(14)])


@kernel
def any_card(cards: int, dice: Dice) -> int:
    """One of `cards`, as a set."""
    for _ in range(roll(dice, count(cards))):
        cards &= cards - 1
    return cards & -cards


@kernel
def draw(cards: int, number: int, dice: Dice) -> int:
    drawn = 0
    for _ in range(number):
        drawn |= any_card(cards & ~drawn, dice)
    return drawn


@kernel
def best_suit(five: int) -> int:
    """The longest suit, and of two as long the higher."""
    choice, best = 0, 0
    for suit in range(4):
        cards = (five & suit_cards(suit)) >> 16 * suit
        strength = count(cards) << 16 | cards
        if strength > best:
            choice, best = suit, strength
    return choice


@kernel
def deal_around(state: Ints, five: int, dice: Dice) -> None:
    """Deal a whole round in which the caller's first cards are `five`."""
    left = ALL_CARDS & ~five
    for step in range(4):
        hand = draw(left, 13, dice) if step else five | draw(left, 8, dice)
        state[HAND + ((state[TURN] + step) & 3)] = hand
        left &= ~hand


@kernel
def unseen(known: Ints) -> int:
    """`known` is a round whose hands hold only the cards that the seat to play can place."""
    in_hands = known[HAND] | known[HAND + 1] | known[HAND + 2] | known[HAND + 3]
    return int(known[UNPLAYED] & ~(in_hands | known[SEALED_CARD] | known[FACE_DOWN]))


@kernel
def room(known: Ints, step: int) -> int:
    """How many unseen cards the seat `step` places on holds."""
    seat = (known[TURN] + step) & 3
    sealed = known[SEALED] if seat == known[CALLER] else 0
    return int(13 - known[TRICKS] - (step + known[PLACE] > 3) - sealed - count(known[HAND + seat]))


@kernel
def _split(known: Ints, ways: Floats, suit: int, first: int, second: int, stop_at: float) -> tuple[float, int, int]:
    """Count the deals of `suit` and those after it that give the next two seats `first` and `second` cards.

    Once the count passes `stop_at`, also says how many of `suit` each of the two has in that deal.
    """
    size, seat, total = count(unseen(known) & suit_cards(suit)), known[TURN], 0.0
    most_first = 0 if known[VOIDS + ((seat + 1) & 3)] >> suit & 1 else min(first, size)
    most_second = 0 if known[VOIDS + ((seat + 2) & 3)] >> suit & 1 else second
    third_is_out = known[VOIDS + ((seat + 3) & 3)] >> suit & 1
    for a in range(most_first + 1):
        for b in range(size - a if third_is_out else 0, min(most_second, size - a) + 1):
            total += ways[suit + 1, first - a, second - b] / (_FACTORIAL[a] * _FACTORIAL[b] * _FACTORIAL[size - a - b])
            if total > stop_at:
                return total, a, b
    return total, 0, 0


@kernel
def count_deals(known: Ints, ways: Floats) -> None:
    """Fill `ways`, whose last line starts as zeros, for `deal_unseen`."""
    ways[4, 0, 0] = 1.0
    for suit in range(3, -1, -1):
        for first in range(14):
            for second in range(14):
                ways[suit, first, second] = _split(known, ways, suit, first, second, np.inf)[0]


@kernel
def deal_unseen(known: Ints, ways: Floats, hands: Ints, dice: Dice) -> None:
    seat = known[TURN]
    for holder in range(4):
        hands[holder] = known[HAND + holder]
    first, second = room(known, 1), room(known, 2)
    for suit in range(4):
        _, a, b = _split(known, ways, suit, first, second, fraction(dice) * ways[suit, first, second])
        first, second = first - a, second - b
        cards = unseen(known) & suit_cards(suit)
        to_first = draw(cards, a, dice)
        to_second = draw(cards & ~to_first, b, dice)
        hands[(seat + 1) & 3] |= to_first
        hands[(seat + 2) & 3] |= to_second
        hands[(seat + 3) & 3] |= cards & ~to_first & ~to_second


@kernel
def exchange(known: Ints, hands: Ints, giver: int, taker: int, third: int, dice: Dice) -> None:
    """Pass one unseen card each round three seats, or between two if `third` is `giver`, unless a void forbids it."""
    hidden = unseen(known)
    if not (hands[giver] & hidden and hands[taker] & hidden and hands[third] & hidden):
        return
    given, passed = any_card(hands[giver] & hidden, dice), any_card(hands[taker] & hidden, dice)
    returned = passed if third == giver else any_card(hands[third] & hidden, dice)
    clash = known[VOIDS + taker] >> (lowest(given) >> 4) | known[VOIDS + third] >> (lowest(passed) >> 4)
    if (clash | known[VOIDS + giver] >> (lowest(returned) >> 4)) & 1 == 0:
        hands[giver] ^= given ^ returned
        hands[taker] ^= passed ^ given
        hands[third] ^= passed ^ returned
