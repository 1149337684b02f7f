"""A search in progress: the moves still being tried, and how each has done on every deal so far."""

from collections.abc import Iterator, Sequence
from math import sqrt
from random import Random

import numpy as np

from games.bots.budget import Budget
from games.bots.stakes import value_of
from games.rules import Outcome, SeatView, team_of

from . import state as at
from .beliefs import beliefs
from .deals import WAYS
from .encoding import Knowledge, new_dice
from .inference import BEFORE, ODDS
from .native import Floats, Ints
from .policy import SHEET
from .rollouts import RESULTS_PER_ENDING, try_calls, try_plays
from .weights import styles_at

FIRST_BATCH = 32
BATCH = 96
STEPS, EARLY_STEPS = 3, 40
"""How far the walk goes between one deal and the next."""


def stakes(view: SeatView, team: int) -> Floats:
    """What each result brings `team`, or costs it, in the points that matter to the match."""
    board, points = view.board, np.zeros(at.ENDINGS)
    for winner in (0, 1):
        called = winner == team_of(board.caller) or board.rules.trump == "first_cut"
        for ending, outcome in (
            (at.PLAIN, Outcome.WIN if called else Outcome.DEFENCE),
            (at.COURT, Outcome.COURT if called else Outcome.GOON_COURT),
            (at.BAYASI_MADE, Outcome.BAYASI),
            (at.BAYASI_FAILED, Outcome.FAILED_BAYASI),
            (at.SWEEP, Outcome.SWEEP),
            (at.SWEEP_FAILED, Outcome.FAILED_SWEEP),
        ):
            points[ending + winner] = value_of(view, winner, outcome) * (1 if winner == team else -1)
    return points.repeat(RESULTS_PER_ENDING)


def standard_error(differences: Floats) -> float:
    """Deals from one walk resemble each other, so this is taken over the means of runs of them."""
    run = 8 if len(differences) >= 128 else 4
    means = differences[: len(differences) // run * run].reshape(-1, run).mean(axis=1)
    return float(means.std(ddof=1)) / sqrt(len(means))


class Trials:
    """It owns every array that the kernel writes, so searches on several threads share nothing."""

    def __init__(self, view: SeatView, known: Knowledge, moves: Sequence[int], rng: Random) -> None:
        self.moves = list(moves)
        self.results: Ints = np.empty((len(moves), 0), np.int64)
        """A line for each move, and a column for each deal."""
        self._known, self._calling, self._dice = known, view.board.calling, new_dice(rng)
        self._styles = styles_at(view.board)
        self._state, self._dealt, self._hands = np.zeros((3, at.SIZE), np.int64)
        self._odds, self._ways, self._sheet = np.zeros(ODDS), np.zeros(WAYS), np.zeros(SHEET, np.int64)
        self._odds[BEFORE] = beliefs(view)
        self._sealing = view.board.rules.trump == "sealed"

    @property
    def samples(self) -> int:
        return int(self.results.shape[1])

    def batches(self, budget: Budget) -> Iterator[None]:
        """Search until the budget is spent, pausing after each batch."""
        self._try(FIRST_BATCH)
        yield
        while (left := budget.most_samples - self.samples) > 0 and not (budget.expired and budget.expired()):
            self._try(min(BATCH, left))
            yield

    def keep(self, lines: Sequence[int]) -> None:
        self.moves, self.results = [self.moves[line] for line in lines], self.results[list(lines)]

    def _try(self, deals: int) -> None:
        known, moves, results = (
            self._known,
            np.array(self.moves, np.int64),
            np.empty((len(self.moves), deals), np.int64),
        )
        if self._calling:
            scratch = (self._state, self._dealt, self._odds, self._sheet)
            try_calls(known.state, self._sealing, moves, results, self._styles, *scratch, self._dice)
        else:
            try_plays(
                known.state,
                known.history,
                known.chooser,
                # Early on there are more cards to mix, and less play to explain at each step.
                STEPS + EARLY_STEPS // (len(known.history) + 2),
                self._ways,
                moves,
                results,
                self._styles,
                self._state,
                self._dealt,
                self._hands,
                self._odds,
                self._sheet,
                self._dice,
            )
        self.results = np.concatenate((self.results, results), axis=1)
