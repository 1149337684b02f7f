"""The club style, which learns to guess Smart's card: the customary tactics, as people are taught them."""

import sys
from collections.abc import Iterator
from random import Random

import numpy as np

from games.bots.arena import play_round
from games.bots.players import random_player
from games.bots.smart import smart
from games.rules import DECK, Action, Rules, SeatView
from games.rules.actions import NO_TRUMP_CALLS, OPEN
from games.rules.cards import SARAS

from ..encoding import BIT, bits, knowledge, new_dice
from ..native import Dice, Floats, Ints, Weights, count, kernel, respond, roll
from ..policy import SHEET, describe, lowest_equal, sensible
from ..state import HAND, TURN
from ..styles import CARD, DOUBT
from ..weights import Fitted, rounded
from .learner import Learner, add_slope, soften

RATE = 0.004
ROUNDS_A_STEP = 8
TURNS_A_STEP = 2048
DETOURS = 0.15
"""The share of turns on which some other card is then played, so that Smart is also seen at other people's tables."""
_CALL_SARAS = next(action for action, order in NO_TRUMP_CALLS.items() if order == SARAS)


def _choices_in_a_round(rules: Rules, rng: Random) -> Iterator[Ints]:
    """Each is the round as a seat knew it, and then the card that Smart chose."""
    choices: list[Ints] = []

    def watched(view: SeatView, rng: Random) -> Action:
        action = _CALL_SARAS if view.board.calling and rules.no_trump_calls else smart(view, rng)
        if action not in BIT or len(view.legal) == 1 or (view.board.sealed and (view.sealed or OPEN in view.legal)):
            return action
        state, hand = knowledge(view).state, bits(view.hand)
        card, cards = lowest_equal(state, hand, BIT[action]), sensible(state, hand)
        if cards >> card & 1 and cards != 1 << card:
            choices.append(np.append(state, card))
        return random_player(view, rng) if rng.random() < DETOURS else action

    play_round(rules, 0, [rng.sample(DECK, len(DECK)) for _ in range(2)], (watched, watched), rng)
    return iter(choices)


@kernel
def _learn_from_choices(
    choices: Ints,
    weights: Weights,
    fitted: Fitted,
    slope: Fitted,
    sheet: Ints,
    notes: Floats,
    neurons: Fitted,
    dice: Dice,
) -> float:
    """Returns the mean chance that the policy gave to the cards chosen."""
    scores, shares, agreement = notes[0], notes[1], 0.0
    for _ in range(TURNS_A_STEP):
        state = choices[roll(dice, len(choices))]
        hand = state[HAND + state[TURN]]
        cards = sensible(state, hand)
        lines, chosen = describe(state, hand, cards, sheet), count(cards & ((1 << state[CARD]) - 1))
        for line in range(lines):
            scores[line] = respond(weights, sheet, line)
        soften(scores, lines, DOUBT, 1e-6, shares)
        for line in range(lines):
            add_slope(fitted, sheet[line], (line == chosen) - shares[line], slope, neurons)
        agreement += shares[chosen]
    return agreement / TURNS_A_STEP


def fit_club(tables: list[Rules], steps: int, rng: Random, start: Fitted | None = None) -> Fitted:
    rounds = steps * ROUNDS_A_STEP
    print(f"watching {rounds} rounds", file=sys.stderr, flush=True)
    choices = np.stack([each for n in range(rounds) for each in _choices_in_a_round(tables[n % len(tables)], rng)])
    learner, dice, sheet, notes = (
        Learner(rng, RATE, start),
        new_dice(rng),
        np.zeros(SHEET, np.int64),
        np.zeros((2, SHEET[0])),
    )
    for _ in learner.steps(steps):
        weights = rounded(learner.weights)
        agreement = _learn_from_choices(
            choices, weights, learner.weights, learner.slope, sheet, notes, learner.neurons, dice
        )
    print(f"it gives Smart's card a mean chance of {agreement:.0%}", file=sys.stderr)
    return learner.weights
