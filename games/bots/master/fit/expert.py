"""The expert style, which learns by self-play.

At each turn of a deal, every sensible card is played out by the policy as it stands, and the scores are
moved towards what the cards gained. The better policy then plays the next deals, and so on.
"""

from random import Random

import numpy as np

from games.rules import Rules

from ..deals import best_suit, deal_around, draw
from ..encoding import new_dice, opening
from ..native import Dice, Floats, Ints, Weights, fraction, kernel, lowest, respond, roll
from ..policy import SHEET, describe, sensible
from ..state import (
    ALL_CARDS,
    CALLER,
    DECLARER,
    ENDING,
    EXPERT,
    HAND,
    NEVER_A_TRUMP,
    NOBODY,
    PLAYING,
    SEALED,
    SIZE,
    TAKEN,
    TRICKS,
    TRUMP,
    TURN,
    copy,
    may_open,
    play,
    seal,
    suit_cards,
)
from ..turns import favourite, play_out
from ..weights import ROUND_WORTH, TRICK_WORTH, Fitted, rounded
from .learner import Learner, add_slope, soften

RATE = 0.012
DEALS_A_STEP = 192
EXPLORATION = 0.04
"""In self-play, a card that scores this much less than another is chosen 1/e as often."""
FOCUS = 0.15
"""The same for how much a card's error counts: among the best cards it matters most."""
_FLOOR = 0.02


@kernel
def _learn_from_deal(
    state: Ints,
    trial: Ints,
    styles: Weights,
    fitted: Fitted,
    slope: Fitted,
    sheets: Ints,
    notes: Floats,
    neurons: Fitted,
    dice: Dice,
) -> None:
    weights, scores, errors, shares, sheet = styles[EXPERT], notes[0], notes[1], notes[2], sheets[0]
    while state[TRICKS] < 12 and (state[DECLARER] == NOBODY or state[ENDING] == PLAYING):
        team, hand = state[TURN] & 1, state[HAND + state[TURN]]
        if state[SEALED] and (state[TURN] == state[CALLER] or may_open(state, hand)):
            # These turns are played by habit, and not by the policy's scores.
            play(state, favourite(state, weights, sheet))
            continue
        cards = sensible(state, hand)
        if cards & (cards - 1):
            lines, untried = describe(state, hand, cards, sheet), cards
            for line in range(lines):
                copy(state, trial)
                play(trial, lowest(untried))
                untried &= untried - 1
                play_out(trial, styles, sheets[1])
                # A sweep is worth two plain wins.
                stake = (1 if trial[ENDING] < 4 else 2) * (1 if trial[ENDING] & 1 == team else -1)
                scores[line] = respond(weights, sheet, line)
                errors[line] = ROUND_WORTH * stake + TRICK_WORTH * trial[TAKEN + team] - scores[line]
            soften(scores, lines, FOCUS, _FLOOR, shares)
            # Only the differences between cards matter, so the luck of the deal is taken out.
            luck = 0.0
            for line in range(lines):
                luck += shares[line] * errors[line]
            for line in range(lines):
                add_slope(fitted, sheet[line], shares[line] * (errors[line] - luck), slope, neurons)
            soften(scores, lines, EXPLORATION, _FLOOR, shares)
            pick = fraction(dice)
            for line in range(lines - 1):
                pick -= shares[line]
                if pick < 0:
                    break
                cards &= cards - 1
        play(state, lowest(cards))


@kernel
def _deal(state: Ints, called: bool, sealed: bool, may_declare: bool, dice: Dice) -> None:
    five = draw(ALL_CARDS, 5, dice)
    deal_around(state, five, dice)
    if sealed:
        seal(state, 1 << lowest(five & suit_cards(best_suit(five))))
    elif called:
        state[TRUMP] = best_suit(five)
    if may_declare and roll(dice, 2):
        state[DECLARER] = state[TURN]


def fit_expert(tables: list[Rules], steps: int, rng: Random, start: Fitted | None = None) -> Fitted:
    learner, dice, openings = Learner(rng, RATE, start), new_dice(rng), [opening(rules, 0) for rules in tables]
    trial, sheets, notes = np.zeros(SIZE, np.int64), np.zeros((2, *SHEET), np.int64), np.zeros((3, SHEET[0]))
    for _ in learner.steps(steps):
        styles = rounded(learner.weights[np.newaxis])
        for deal in range(DEALS_A_STEP):
            rules, state = tables[deal % len(tables)], openings[deal % len(tables)].copy()
            _deal(state, rules.trump == "called", rules.trump == "sealed", rules.bayasi, dice)
            if rules.no_trump_calls:
                state[TRUMP] = NEVER_A_TRUMP
            _learn_from_deal(state, trial, styles, learner.weights, learner.slope, sheets, notes, learner.neurons, dice)
    return learner.weights
