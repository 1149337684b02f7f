"""Hidden hands that explain the play so far: a Metropolis walk among the deals that fit.

A hand is likely in so far as the policy, holding it, would have played what its seat did. Every card
keeps some chance of being a slip, so no play ever rules a hand out.
"""

from math import comb, exp

import numpy as np

from .deals import exchange
from .native import Dice, Floats, Ints, Weights, count, fraction, kernel, respond, roll
from .policy import describe, lowest_equal, sensible
from .state import DECLARER, HAND, SIZE, TRUMP, TURN, legal, play, suit_cards

CARD = SIZE
"""A line of the history is the round as it stood, and then the card that was played."""

PARTNERS_SLIPS = 0.08
OPPONENTS_SLIPS = 0.18
PARTNERS_DOUBT = 0.03
OPPONENTS_DOUBT = 0.05
"""A card that scores this much less than another is chosen 1/e as often."""

_ACES_AND_KINGS = 0x1800_1800_1800_1800
_DECLARERS_STRENGTH = 2.5


def _chance_of_call(length: int) -> float:
    """That a suit of this length was the longest among the first five cards, or was called on a whim."""
    among_five = [comb(length, n) * comb(13 - length, 5 - n) / comb(13, 5) for n in range(6)]
    return 0.01 + 0.5 * among_five[2] + sum(among_five[3:])


_CALLED = np.array([_chance_of_call(length) for length in range(14)])


@kernel
def replay(state: Ints, history: Ints) -> None:
    """Play the cards of `history`, noting in each line the round as it stood."""
    for turn in range(len(history)):
        for place in range(SIZE):
            history[turn, place] = state[place]
        play(state, history[turn, CARD])


@kernel
def _likelihood(known: Ints, history: Ints, chooser: int, seat: int, held: int, weights: Weights, sheet: Ints) -> float:
    """How well holding `held` now explains what `seat` has done. In `history` a hand is the cards played since."""
    partner = seat == known[TURN] ^ 2
    slips, doubt = (PARTNERS_SLIPS, PARTNERS_DOUBT) if partner else (OPPONENTS_SLIPS, OPPONENTS_DOUBT)
    dealt, trumps = held | history[0, HAND + seat] if len(history) else held, suit_cards(known[TRUMP])
    chance: float = _CALLED[count(dealt & trumps)] if seat == chooser else 1.0
    if seat == known[DECLARER]:
        chance *= exp(np.log(_DECLARERS_STRENGTH) * (count(dealt & trumps) + count(dealt & _ACES_AND_KINGS)))
    for turn in range(len(history)):
        if history[turn, TURN] != seat:
            continue
        state = history[turn]
        hand = held | state[HAND + seat]
        card, cards = lowest_equal(state, hand, state[CARD]), sensible(state, hand)
        meant = float(cards >> card & 1)
        if meant and cards != 1 << card:
            lines = describe(state, hand, cards, sheet)
            played, total = respond(weights, sheet, count(cards & ((1 << card) - 1))), 0.0
            for line in range(lines):
                total += exp(min((respond(weights, sheet, line) - played) / doubt, 30.0))
            meant = 1 / total
        chance *= (1 - slips) * meant + slips / count(legal(state, hand))
    return chance


@kernel
def walk(
    known: Ints,
    history: Ints,
    chooser: int,
    hands: Ints,
    chances: Floats,
    steps: int,
    weights: Weights,
    sheet: Ints,
    dice: Dice,
) -> None:
    """Move `hands` on by `steps` proposals. `chances` keeps each hand's likelihood, and starts as zeros.

    `chooser` is the seat that named the trump from five cards, if any did.
    """
    me = known[TURN]
    for seat in range(4):
        if seat != me and chances[seat] == 0:
            chances[seat] = _likelihood(known, history, chooser, seat, hands[seat], weights, sheet)
    for _ in range(steps):
        step, turn = roll(dice, 3), 1 + roll(dice, 2)
        a, b, c = (me + 1 + step) & 3, (me + 1 + (step + turn) % 3) & 3, (me + 1 + (step + 2 * turn) % 3) & 3
        old_a, old_b, old_c = hands[a], hands[b], hands[c]
        # Three seats with a void each may be unable to swap in pairs.
        if roll(dice, 8) == 0:
            exchange(known, hands, a, b, c, dice)
        else:
            for _ in range(1 + roll(dice, 4)):
                exchange(known, hands, a, b, a, dice)
        if hands[a] == old_a:
            continue
        new_a = _likelihood(known, history, chooser, a, hands[a], weights, sheet)
        new_b = _likelihood(known, history, chooser, b, hands[b], weights, sheet)
        new_c = chances[c] if hands[c] == old_c else _likelihood(known, history, chooser, c, hands[c], weights, sheet)
        if fraction(dice) * chances[a] * chances[b] * chances[c] < new_a * new_b * new_c:
            chances[a], chances[b], chances[c] = new_a, new_b, new_c
        else:
            hands[a], hands[b], hands[c] = old_a, old_b, old_c
