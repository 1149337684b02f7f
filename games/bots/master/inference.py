"""Hidden hands that explain the play so far: a Metropolis walk among the deals that fit.

A hand is likely in so far as the policy, holding it, would have played what its seat did. Every card
keeps some chance of being a slip, so no play ever rules a hand out.
"""

from math import comb, exp

import numpy as np

from .deals import exchange
from .face_down import SEALED_PLACE, any_place, exchange_with, trump_in, unseen_places
from .native import Dice, Floats, Ints, Weights, count, fraction, kernel, respond, roll
from .policy import describe, lowest_equal, sensible
from .state import (
    CALLER,
    CLUB,
    DECLARER,
    EXPERT,
    HAND,
    LED,
    MASTERS,
    PLACE,
    SEALED,
    SIZE,
    TURN,
    legal,
    play,
    suit_cards,
)

CARD = SIZE
"""A line of the history is the round as it stood, and then the card that was played."""

SLIPS = 0.08
CLUB_MASTERS, CLUB_OTHERS = 0.1, 0.8
DOUBT = 0.025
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
def _chance_of_line(weights: Weights, sheet: Ints, lines: int, chosen: int) -> float:
    played, total = respond(weights, sheet, chosen), 1.0
    for line in range(lines):
        if line != chosen:
            total += exp(min((respond(weights, sheet, line) - played) / DOUBT, 30.0))
    return 1 / total


@kernel
def club_share(known: Ints, seat: int) -> float:
    """The chance that `seat` plays in the club style, before it has played a card."""
    return 0.0 if seat == known[TURN] else CLUB_MASTERS if known[MASTERS] >> seat & 1 else CLUB_OTHERS


@kernel
def _tells_nothing(state: Ints) -> bool:
    """While a card is sealed, the policy is trusted only for following suit by those who do not know the trump."""
    follows = state[PLACE] != 0 and state[CARD] >> 4 == state[LED]
    return bool(state[SEALED] != 0 and (state[TURN] == state[CALLER] or not follows))


@kernel
def _likelihood(
    known: Ints, history: Ints, chooser: int, seat: int, hands: Ints, styles: Weights, sheet: Ints
) -> tuple[float, float]:
    """How well its hand in this deal explains what `seat` has done, and the club style's share in that.

    In `history` a hand is the cards played since.
    """
    held, trumps = hands[seat], suit_cards(trump_in(known, hands))
    dealt = held | history[0, HAND + seat] if len(history) else held
    if known[SEALED] and seat == known[CALLER]:
        dealt |= hands[SEALED_PLACE]
    chance: float = _CALLED[count(dealt & trumps)] if seat == chooser else 1.0
    if seat == known[DECLARER]:
        chance *= exp(np.log(_DECLARERS_STRENGTH) * (count(dealt & trumps) + count(dealt & _ACES_AND_KINGS)))
    club = club_share(known, seat)
    expert = 1 - club
    for turn in range(len(history)):
        if history[turn, TURN] != seat or _tells_nothing(history[turn]):
            continue
        state = history[turn]
        hand = held | state[HAND + seat]
        card, cards = lowest_equal(state, hand, state[CARD]), sensible(state, hand)
        by_expert = by_club = float(cards >> card & 1)
        if by_expert and cards != 1 << card:
            lines, chosen = describe(state, hand, cards, sheet), count(cards & ((1 << card) - 1))
            by_expert = _chance_of_line(styles[EXPERT], sheet, lines, chosen)
            by_club = _chance_of_line(styles[CLUB], sheet, lines, chosen)
        slip = SLIPS / count(legal(state, hand))
        expert *= (1 - SLIPS) * by_expert + slip
        club *= (1 - SLIPS) * by_club + slip
    return chance * (expert + club), club / (expert + club)


@kernel
def _step_face_down(
    known: Ints, history: Ints, chooser: int, hands: Ints, chances: Floats, styles: Weights, sheet: Ints, dice: Dice
) -> None:
    """Propose that a card that lies face down is in a hand instead. A new trump changes what the caller's hand says."""
    seat, caller, place = (known[TURN] + 1 + roll(dice, 3)) & 3, known[CALLER], any_place(known, dice)
    old_hand, old_card = hands[seat], hands[place]
    exchange_with(known, hands, seat, place, dice)
    if hands[seat] == old_hand:
        return
    new, club = _likelihood(known, history, chooser, seat, hands, styles, sheet)
    new_caller, club_caller = _likelihood(known, history, chooser, caller, hands, styles, sheet)
    ratio = new / chances[seat] * (1.0 if seat == caller else new_caller / chances[caller])
    if fraction(dice) < ratio:
        chances[seat], chances[4 + seat], chances[caller], chances[4 + caller] = new, club, new_caller, club_caller
    else:
        hands[seat], hands[place] = old_hand, old_card


@kernel
def walk(
    known: Ints,
    history: Ints,
    chooser: int,
    hands: Ints,
    chances: Floats,
    steps: int,
    styles: Weights,
    sheet: Ints,
    dice: Dice,
) -> None:
    """Move `hands` on by `steps` proposals. `chances` starts as zeros, and keeps both of each seat's `_likelihood`s.

    `chooser` is the seat that named the trump from five cards, if any did.
    """
    me, clubs = known[TURN], chances[4:]
    for seat in range(4):
        if seat != me and chances[seat] == 0:
            chances[seat], clubs[seat] = _likelihood(known, history, chooser, seat, hands, styles, sheet)
    for _ in range(steps):
        for _ in range(2 if unseen_places(known) else 0):
            _step_face_down(known, history, chooser, hands, chances, styles, sheet, dice)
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
        new_a, club_a = _likelihood(known, history, chooser, a, hands, styles, sheet)
        new_b, club_b = _likelihood(known, history, chooser, b, hands, styles, sheet)
        new_c, club_c = chances[c], clubs[c]
        if hands[c] != old_c:
            new_c, club_c = _likelihood(known, history, chooser, c, hands, styles, sheet)
        if fraction(dice) * chances[a] * chances[b] * chances[c] < new_a * new_b * new_c:
            chances[a], chances[b], chances[c] = new_a, new_b, new_c
            clubs[a], clubs[b], clubs[c] = club_a, club_b, club_c
        else:
            hands[a], hands[b], hands[c] = old_a, old_b, old_c
