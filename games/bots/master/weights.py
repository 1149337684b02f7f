"""The fitted policies, an expert and a club player: for Single Sir, for it with no trump, Double Sir and Band Rung."""

from functools import cache
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from games.rules import Board

from .native import ONE, Weights

Fitted: TypeAlias = NDArray[np.float32]
"""Weights as they are fitted and stored."""

PATH = Path(__file__).with_name("fitted")
POLICIES = ("expert", "club")

# A card's score counts tricks as well as the round, because tricks tell cards apart with far fewer samples.
ROUND_WORTH = 0.4
TRICK_WORTH = 0.2


def styles_at(board: Board) -> Weights:
    if board.rules.trump == "sealed" and board.rules.collect == "double":
        return styles_for("band")
    return styles_for("no_trump" if board.order and board.rules.collect == "single" else board.rules.collect)


@cache
def styles_for(game: str) -> Weights:
    """The weights of each of `POLICIES`."""
    return rounded(np.stack([load(PATH / f"{game}_{policy}.npz") for policy in POLICIES]))


def rounded(fitted: Fitted) -> Weights:
    """As the kernel reads them, with each row starting on a line of the processor's cache."""
    room = np.empty(fitted.size + 32, np.int16)
    start = -room.ctypes.data % 64 // room.itemsize
    weights = room[start : start + fitted.size].reshape(fitted.shape)
    weights[:] = np.rint(fitted * ONE)
    return weights


def load(path: Path) -> Fitted:
    with np.load(path) as stored:
        fitted: Fitted = stored["weights"].astype(np.float32)
    return fitted
