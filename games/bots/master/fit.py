"""Fitting the policy by self-play: `python -m games.bots.master.fit`.

At each turn of a deal, every sensible card is played out by the policy as it stands, and the scores are
moved towards what the cards gained. The better policy then plays the next deals, and so on.
"""

import argparse
import sys
from dataclasses import replace
from math import exp
from pathlib import Path
from random import Random

import numpy as np

from games.bots.console import positive
from games.rules import PRESETS, Rules

from .deals import best_suit, deal_around, draw
from .encoding import new_dice, opening
from .native import FEATURES, NEURONS, Dice, Floats, Ints, Weights, fraction, kernel, lowest, respond, roll
from .policy import ROWS, SHEET, describe, play_out, sensible
from .state import ALL_CARDS, DECLARER, ENDING, HAND, NOBODY, PLAYING, SIZE, TAKEN, TRICKS, TRUMP, TURN, copy, play
from .weights import PATH, ROUND_WORTH, TRICK_WORTH

DEALS_A_STEP = 96
LEARNING_RATE = 0.004
DECAY = 0.02
EXPLORATION = 0.04
"""In self-play, a card that scores this much less than another is chosen 1/e as often."""
FOCUS = 0.15
"""The same for how much a card's error counts: among the best cards it matters most."""

_CLASSIC, _DOUBLE, _ACES, _HIDDEN, _KARACHI = (
    PRESETS[id].rules for id in ("classic", "double_sir", "double_sir_ace", "hidden_rung", "karachi")
)
TABLES: dict[str, list[Rules]] = {
    "single": [*[_CLASSIC] * 13, _KARACHI, _KARACHI, replace(_CLASSIC, trump="first_cut")],
    "double": [
        *[_DOUBLE, _ACES, _HIDDEN] * 5,
        replace(_DOUBLE, pair_by="team", no_pickup_at=(2, 12), bayasi=True),
    ],
}


@kernel
def _soften(scores: Floats, lines: int, doubt: float, shares: Floats) -> None:
    best, total = -1e9, 0.0
    for line in range(lines):
        best = max(best, scores[line])
    for line in range(lines):
        shares[line] = exp((scores[line] - best) / doubt) + 0.02
        total += shares[line]
    for line in range(lines):
        shares[line] /= total


@kernel
def _add_slope(weights: Weights, features: Ints, error: float, slope: Weights, neurons: Weights) -> None:
    for neuron in range(NEURONS):
        neurons[neuron] = 0
    for feature in range(FEATURES):
        row = weights[features[feature]]
        for neuron in range(NEURONS):
            neurons[neuron] += row[neuron]
    for neuron in range(NEURONS):
        slope[0, neuron] += error * max(neurons[neuron], 0)
        neurons[neuron] = error * weights[0, neuron] * (neurons[neuron] > 0)
    for feature in range(FEATURES):
        row = slope[features[feature]]
        for neuron in range(NEURONS):
            row[neuron] += neurons[neuron]


@kernel
def _learn_from_deal(
    state: Ints,
    trial: Ints,
    weights: Weights,
    slope: Weights,
    sheets: Ints,
    notes: Floats,
    neurons: Weights,
    dice: Dice,
) -> None:
    scores, errors, shares, sheet = notes[0], notes[1], notes[2], sheets[0]
    while state[TRICKS] < 12 and (state[DECLARER] == NOBODY or state[ENDING] == PLAYING):
        team, hand = state[TURN] & 1, state[HAND + state[TURN]]
        cards = sensible(state, hand)
        if cards & (cards - 1):
            lines, untried = describe(state, hand, cards, sheet), cards
            for line in range(lines):
                copy(state, trial)
                play(trial, lowest(untried))
                untried &= untried - 1
                play_out(trial, weights, sheets[1])
                # A sweep is worth two plain wins.
                stake = (1 if trial[ENDING] < 4 else 2) * (1 if trial[ENDING] & 1 == team else -1)
                scores[line] = respond(weights, sheet, line)
                errors[line] = ROUND_WORTH * stake + TRICK_WORTH * trial[TAKEN + team] - scores[line]
            _soften(scores, lines, FOCUS, shares)
            # Only the differences between cards matter, so the luck of the deal is taken out.
            luck = 0.0
            for line in range(lines):
                luck += shares[line] * errors[line]
            for line in range(lines):
                _add_slope(weights, sheet[line], shares[line] * (errors[line] - luck), slope, neurons)
            _soften(scores, lines, EXPLORATION, shares)
            pick = fraction(dice)
            for line in range(lines - 1):
                pick -= shares[line]
                if pick < 0:
                    break
                cards &= cards - 1
        play(state, lowest(cards))


@kernel
def _deal(state: Ints, called: bool, may_declare: bool, dice: Dice) -> None:
    five = draw(ALL_CARDS, 5, dice)
    deal_around(state, five, dice)
    if called:
        state[TRUMP] = best_suit(five)
    if may_declare and roll(dice, 2):
        state[DECLARER] = state[TURN]


def fit(tables: list[Rules], steps: int, rng: Random) -> Weights:
    """Adam, with a rate that falls to nothing."""
    noise = np.random.default_rng(rng.getrandbits(64))
    weights = noise.normal(0, 0.04, (ROWS, NEURONS)).astype(np.float32)
    weights[0] = np.resize([0.1, -0.1], NEURONS)
    slope, drift, spread = (np.zeros_like(weights) for _ in range(3))
    trial, sheets, notes = np.zeros(SIZE, np.int64), np.zeros((2, *SHEET), np.int64), np.zeros((3, SHEET[0]))
    neurons, dice, openings = np.zeros(NEURONS, np.float32), new_dice(rng), [opening(rules, 0) for rules in tables]
    for step in range(1, steps + 1):
        slope[:] = 0
        for deal in range(DEALS_A_STEP):
            rules, state = tables[deal % len(tables)], openings[deal % len(tables)].copy()
            _deal(state, rules.trump != "first_cut", rules.bayasi, dice)
            _learn_from_deal(state, trial, weights, slope, sheets, notes, neurons, dice)
        # The small constants keep unused rows clear of denormal numbers, which are slow.
        drift += 0.1 * (slope - drift) + 1e-12
        spread += max(0.005, 1 / step) * (slope * slope - spread) + 1e-12
        rate = LEARNING_RATE * min(step / 20, 1) * (1 - step / steps)
        weights[1:] += rate * (drift[1:] / (np.sqrt(spread[1:]) + 0.01) - DECAY * weights[1:])
        weights[0] += 0.2 * rate * drift[0] / (np.sqrt(spread[0]) + 0.01)
        if step * 10 % steps < 10:
            print(f"{step} of {steps} steps", file=sys.stderr, flush=True)
    weights[1:][spread[1:].max(axis=1) < 1e-9] = 0
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit Master's policy afresh, by self-play.")
    parser.add_argument("collect", choices=TABLES, help="Single Sir and Double Sir have a policy each")
    parser.add_argument("--steps", type=positive, default=2000, help=f"of {DEALS_A_STEP} deals; default: %(default)s")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--folder", type=Path, default=PATH, help="default: where Master reads them")
    args = parser.parse_args()
    weights = fit(TABLES[args.collect], args.steps, Random(args.seed))
    np.savez_compressed(args.folder / f"{args.collect}.npz", weights=weights.astype(np.float16))


if __name__ == "__main__":
    main()
