"""The fitted policies: one for Single Sir and one for Double Sir."""

from functools import cache
from pathlib import Path

import numpy as np

from .native import Weights

PATH = Path(__file__).with_name("fitted")

# A card's score counts tricks as well as the round, because tricks tell cards apart with far fewer samples.
ROUND_WORTH = 0.4
TRICK_WORTH = 0.2


@cache
def weights_for(collect: str) -> Weights:
    with np.load(PATH / f"{collect}.npz") as fitted:
        weights: Weights = fitted["weights"].astype(np.float32)
    return weights
