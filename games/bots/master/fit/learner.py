"""A policy's weights while they are being fitted."""

import sys
from collections.abc import Iterator
from math import exp
from random import Random

import numpy as np

from ..native import FEATURES, NEURONS, Floats, Ints, kernel
from ..policy import ROWS
from ..weights import Fitted

DECAY = 0.02


class Learner:
    def __init__(self, rng: Random, rate: float, start: Fitted | None = None) -> None:
        self.rate = rate
        noise = np.random.default_rng(rng.getrandbits(64))
        self.weights: Fitted = noise.normal(0, 0.04, (ROWS, NEURONS)).astype(np.float32)
        self.weights[0] = np.resize([0.1, -0.1], NEURONS)
        if start is not None:
            self.weights[:] = start
        self.slope = np.zeros_like(self.weights)
        self.neurons = np.zeros(NEURONS, np.float32)

    def steps(self, steps: int) -> Iterator[None]:
        """Pauses at each step for `slope` to be added to. It is Adam, with a rate that falls to nothing."""
        weights, slope = self.weights, self.slope
        drift, spread = np.zeros_like(weights), np.zeros_like(weights)
        for step in range(1, steps + 1):
            slope[:] = 0
            yield
            # The small constants keep unused rows clear of denormal numbers, which are slow.
            drift += 0.1 * (slope - drift) + 1e-12
            spread += max(0.005, 1 / step) * (slope * slope - spread) + 1e-12
            rate = self.rate * min(step / 20, 1) * (1 - step / steps)
            weights[1:] += rate * (drift[1:] / (np.sqrt(spread[1:]) + 0.01) - DECAY * weights[1:])
            weights[0] += 0.2 * rate * drift[0] / (np.sqrt(spread[0]) + 0.01)
            if step * 10 % steps < 10:
                print(f"{step} of {steps} steps", file=sys.stderr, flush=True)
        weights[1:][spread[1:].max(axis=1) < 1e-9] = 0


@kernel
def soften(scores: Floats, lines: int, doubt: float, floor: float, shares: Floats) -> None:
    """Each line's chance of being chosen."""
    best, total = -1e9, 0.0
    for line in range(lines):
        best = max(best, scores[line])
    for line in range(lines):
        shares[line] = exp((scores[line] - best) / doubt) + floor
        total += shares[line]
    for line in range(lines):
        shares[line] /= total


@kernel
def add_slope(weights: Fitted, features: Ints, error: float, slope: Fitted, neurons: Fitted) -> None:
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
