"""Hidden hands that explain the play so far: a Metropolis walk among the deals that fit.

A hand is likely in so far as the policy, holding it, would have played what its seat did. Every card
keeps some chance of being a slip, so no play ever rules a hand out.
"""

from math import comb, exp

import numpy as np

from .deals import exchange
from .face_down import SEALED_PLACE, any_place, exchange_with, trump_in, unseen_places
from .native import Dice, Floats, Ints, Weights, count, fraction, kernel, roll
from .state import CALLER, DECLARER, HAND, SEALED, SIZE, TURN, play, suit_cards
from .styles import CARD, STYLES, explain

BEFORE, NOW, PROPOSED = range(3)
ODDS = (3, 4, STYLES)
"""The shape of a walk's odds on each style for each seat: before the round, on its deal, and on a proposed deal."""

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
def _weigh(
    known: Ints, history: Ints, chooser: int, seat: int, hands: Ints, odds: Floats, styles: Weights, sheet: Ints
) -> None:
    """Write, as the `PROPOSED` odds, how well its hand in this deal explains what `seat` has done."""
    held, trumps = hands[seat], suit_cards(trump_in(known, hands))
    dealt = held | history[0, HAND + seat] if len(history) else held
    if known[SEALED] and seat == known[CALLER]:
        dealt |= hands[SEALED_PLACE]
    chance: float = _CALLED[count(dealt & trumps)] if seat == chooser else 1.0
    if seat == known[DECLARER]:
        chance *= exp(np.log(_DECLARERS_STRENGTH) * (count(dealt & trumps) + count(dealt & _ACES_AND_KINGS)))
    chances = explain(history, seat, held, styles, sheet)
    for style in range(STYLES):
        odds[PROPOSED, seat, style] = odds[BEFORE, seat, style] * chance * chances[style]


@kernel
def _ratio(odds: Floats, seat: int) -> float:
    """How many times as likely the proposed hand of `seat` is."""
    new = old = 0.0
    for style in range(STYLES):
        new, old = new + odds[PROPOSED, seat, style], old + odds[NOW, seat, style]
    return new / old


@kernel
def _accept(odds: Floats, seat: int) -> None:
    for style in range(STYLES):
        odds[NOW, seat, style] = odds[PROPOSED, seat, style]


@kernel
def _step_face_down(
    known: Ints, history: Ints, chooser: int, hands: Ints, odds: Floats, styles: Weights, sheet: Ints, dice: Dice
) -> None:
    """Propose that a card that lies face down is in a hand instead. A new trump changes what the caller's hand says."""
    seat, caller, place = (known[TURN] + 1 + roll(dice, 3)) & 3, known[CALLER], any_place(known, dice)
    old_hand, old_card = hands[seat], hands[place]
    exchange_with(known, hands, seat, place, dice)
    if hands[seat] == old_hand:
        return
    _weigh(known, history, chooser, seat, hands, odds, styles, sheet)
    _weigh(known, history, chooser, caller, hands, odds, styles, sheet)
    if fraction(dice) < _ratio(odds, seat) * (1.0 if seat == caller else _ratio(odds, caller)):
        _accept(odds, seat)
        _accept(odds, caller)
    else:
        hands[seat], hands[place] = old_hand, old_card


@kernel
def begin_walk(
    known: Ints, history: Ints, chooser: int, hands: Ints, odds: Floats, styles: Weights, sheet: Ints
) -> None:
    """Weigh the first deal. `odds[BEFORE]` comes from `beliefs`."""
    for seat in range(4):
        _weigh(known, history, chooser, seat, hands, odds, styles, sheet)
        _accept(odds, seat)


@kernel
def walk(
    known: Ints,
    history: Ints,
    chooser: int,
    hands: Ints,
    odds: Floats,
    steps: int,
    styles: Weights,
    sheet: Ints,
    dice: Dice,
) -> None:
    """Move `hands` on by `steps` proposals. `begin_walk` must have filled in `odds`.

    `chooser` is the seat that named the trump from five cards, if any did.
    """
    me = known[TURN]
    for _ in range(steps):
        for _ in range(2 if unseen_places(known) else 0):
            _step_face_down(known, history, chooser, hands, odds, styles, sheet, dice)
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
        _weigh(known, history, chooser, a, hands, odds, styles, sheet)
        _weigh(known, history, chooser, b, hands, odds, styles, sheet)
        ratio = _ratio(odds, a) * _ratio(odds, b)
        if hands[c] != old_c:
            _weigh(known, history, chooser, c, hands, odds, styles, sheet)
            ratio *= _ratio(odds, c)
        if fraction(dice) < ratio:
            for seat in (a, b, c if hands[c] != old_c else a):
                _accept(odds, seat)
        else:
            hands[a], hands[b], hands[c] = old_a, old_b, old_c
