"""The fitted policies: an expert and a club player, for Single Sir, for it with no trump, and for Double Sir."""

from functools import cache
from pathlib import Path

import numpy as np

from games.rules import Board

from .native import Weights

PATH = Path(__file__).with_name("fitted")
STYLES = ("expert", "club")

# A card's score counts tricks as well as the round, because tricks tell cards apart with far fewer samples.
ROUND_WORTH = 0.4
TRICK_WORTH = 0.2


def styles_at(board: Board) -> Weights:
    return styles_for("no_trump" if board.order and board.rules.collect == "single" else board.rules.collect)


@cache
def styles_for(game: str) -> Weights:
    """The weights of each of `STYLES`."""
    return np.stack([load(PATH / f"{game}_{style}.npz") for style in STYLES])


def load(path: Path) -> Weights:
    with np.load(path) as fitted:
        weights: Weights = fitted["weights"].astype(np.float32)
    return weights
