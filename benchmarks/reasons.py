"""The share of Master's hints that get a specific reason: python -m benchmarks.reasons --help"""

import argparse
from random import Random

from games import bots
from games.coach.facts import fact_for
from games.rules import DECK, PRESETS, Round


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=30, help="of each preset")
    options = parser.parse_args()
    rng, everything = Random(0), []
    for preset in PRESETS.values():
        specific = []
        for _round in range(options.rounds):
            round = Round.start(preset.rules, rng.randrange(4), rng.sample(DECK, len(DECK)))
            while (seat := round.board.turn) is not None:
                view = round.view(seat)
                action = bots.choose("master", view, rng, budget=bots.Budget(samples=256))
                # A forced card always has its reason, so it is left out.
                if len(view.legal) > 1:
                    specific.append(fact_for(view, action) is not None)
                round = round.after(action, rng.sample(DECK, len(DECK)))
        print(f"{preset.id}: {sum(specific) / len(specific):.0%} of {len(specific)}")
        everything += specific
    print(f"all: {sum(everything) / len(everything):.0%} of {len(everything)}")


if __name__ == "__main__":
    main()
