import argparse
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np

from games.bots.console import positive
from games.rules import PRESETS, Rules

from ..weights import PATH, POLICIES, load
from .club import fit_club
from .expert import fit_expert

_CLASSIC, _DOUBLE, _ACES, _HIDDEN, _KARACHI = (
    PRESETS[id].rules for id in ("classic", "double_sir", "double_sir_ace", "hidden_rung", "karachi")
)
TABLES: dict[str, list[Rules]] = {
    "single": [*[_CLASSIC] * 13, _KARACHI, _KARACHI, replace(_CLASSIC, trump="first_cut")],
    # Every round of these is played in saras, which naras and tak naras become once their cards are renamed.
    "no_trump": [replace(PRESETS["hokm"].rules, no_trump_calls=True)],
    "band": [PRESETS["band_rung"].rules],
    "double": [
        *[_DOUBLE, _ACES, _HIDDEN] * 5,
        replace(_DOUBLE, pair_by="team", no_pickup_at=(2, 12), bayasi=True),
    ],
}


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit one of Master's policies.")
    parser.add_argument("collect", choices=TABLES, help="each of these games has policies of its own")
    parser.add_argument("style", choices=POLICIES, help="the expert learns by self-play, the club player from Smart")
    parser.add_argument("--steps", type=positive, default=2000, help="default: %(default)s")
    parser.add_argument("--from", dest="start", choices=TABLES, help="begin with that game's weights, not random ones")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--folder", type=Path, default=PATH, help="default: where Master reads them")
    args = parser.parse_args()
    fit = fit_expert if args.style == "expert" else fit_club
    start = load(PATH / f"{args.start}_{args.style}.npz") if args.start else None
    weights = fit(TABLES[args.collect], args.steps, Random(args.seed), start)
    np.savez_compressed(args.folder / f"{args.collect}_{args.style}.npz", weights=weights.astype(np.float16))


if __name__ == "__main__":
    main()
