"""Trying each action on the same imagined deals, and playing every one out with the policy."""

from .deals import any_card, best_suit, deal_around, draw
from .face_down import SEALED_PLACE, first_deal
from .inference import BEFORE, NOW, begin_walk, walk
from .native import Dice, Floats, Ints, Weights, kernel, lowest, respond
from .policy import describe
from .state import (
    ALL_CARDS,
    DECLARER,
    ENDING,
    EVERY_TWO,
    HAND,
    LOW_ACES,
    NEVER_A_TRUMP,
    SEALED_CARD,
    TAKEN,
    TRUMP,
    TURN,
    copy,
    play,
    seal,
    suit_cards,
)
from .styles import draw_styles
from .turns import play_out

# A move is a card, a suit when calling, an opening, or one of these.
DECLARE, LATER_CARD, NEW_DECK = 64, 65, 66
SARAS, NARAS, TAK_NARAS = 71, 72, 73

RESULTS_PER_ENDING = 14
"""A result is the ending times this, plus the tricks that the seat's team would have of all thirteen."""

_STEPS_TO_SETTLE = 40


@kernel
def _result(state: Ints, seat: int, styles: Weights, sheet: Ints) -> int:
    play_out(state, styles, sheet)
    return int(state[ENDING] * RESULTS_PER_ENDING + state[TAKEN + (seat & 1)])


@kernel
def try_plays(
    known: Ints,
    history: Ints,
    chooser: int,
    steps: int,
    ways: Floats,
    moves: Ints,
    results: Ints,
    styles: Weights,
    state: Ints,
    dealt: Ints,
    hands: Ints,
    odds: Floats,
    sheet: Ints,
    dice: Dice,
) -> None:
    """Fill `results[move, deal]`. Each call starts a walk of its own, so that batches are independent."""
    seat = known[TURN]
    first_deal(known, ways, state, hands, dice)
    begin_walk(known, history, chooser, hands, odds, styles, sheet)
    for deal in range(results.shape[1]):
        walk(known, history, chooser, hands, odds, steps if deal else _STEPS_TO_SETTLE, styles, sheet, dice)
        copy(known, dealt)
        draw_styles(dealt, odds[NOW], dice)
        for holder in range(4):
            dealt[HAND + holder] = hands[holder]
        dealt[SEALED_CARD] = hands[SEALED_PLACE]
        for number in range(len(moves)):
            copy(dealt, state)
            if moves[number] == DECLARE:
                state[DECLARER] = seat
            else:
                play(state, moves[number])
            results[number, deal] = _result(state, seat, styles, sheet)


@kernel
def in_plain_ranks(cards: int, call: int) -> int:
    """Each card as the one that has its place when the Ace is high."""
    if call == SARAS:
        return cards
    plain = 0
    for rank in range(13):
        place = 12 - rank if call == NARAS else (11 - rank) % 13
        plain |= (cards >> rank & EVERY_TWO) << place
    return plain


@kernel
def try_calls(
    known: Ints,
    sealing: bool,
    moves: Ints,
    results: Ints,
    styles: Weights,
    state: Ints,
    dealt: Ints,
    odds: Floats,
    sheet: Ints,
    dice: Dice,
) -> None:
    seat = known[TURN]
    for deal in range(results.shape[1]):
        five = known[HAND + seat] if known[HAND + seat] else draw(ALL_CARDS, 5, dice)
        copy(known, dealt)
        deal_around(dealt, five, dice)
        draw_styles(dealt, odds[BEFORE], dice)
        for number in range(len(moves)):
            copy(dealt, state)
            if moves[number] == NEW_DECK:
                new_five = draw(ALL_CARDS, 5, dice)
                deal_around(state, new_five, dice)
                if sealing:
                    seal(state, 1 << lowest(new_five & suit_cards(best_suit(new_five))))
                else:
                    state[TRUMP] = best_suit(new_five)
            elif sealing:
                seal(state, 1 << moves[number])
            elif moves[number] >= SARAS:
                state[TRUMP], state[LOW_ACES] = NEVER_A_TRUMP, moves[number] == NARAS
                for holder in range(4):
                    state[HAND + holder] = in_plain_ranks(state[HAND + holder], moves[number])
            elif moves[number] == LATER_CARD:
                state[TRUMP] = lowest(any_card(state[HAND + seat] & ~five, dice)) >> 4
            else:
                state[TRUMP] = moves[number]
            results[number, deal] = _result(state, seat, styles, sheet)


@kernel
def first_thoughts(known: Ints, cards: int, weights: Weights, sheet: Ints, scores: Floats) -> None:
    """The policy's score for each of `cards`, lowest first."""
    for line in range(describe(known, known[HAND + known[TURN]], cards, sheet)):
        scores[line] = respond(weights, sheet, line)
