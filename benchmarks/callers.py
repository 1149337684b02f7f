"""How often the caller's team wins a round among four players of one level: python -m benchmarks.callers --help"""

import argparse
from functools import partial
from random import Random

from games.bots import LEVELS, Budget, choose
from games.bots.arena import estimate, play_round
from games.rules import DECK, PRESETS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("level", choices=LEVELS)
    parser.add_argument("--preset", choices=PRESETS, default="classic")
    parser.add_argument("--rounds", type=int, default=1000)
    parser.add_argument("--samples", type=int, default=256)
    options = parser.parse_args()
    rng, player = Random(0), partial(choose, options.level, budget=Budget(options.samples))
    rules, wins = PRESETS[options.preset].rules, []
    for _round in range(options.rounds):
        decks = [rng.sample(DECK, len(DECK)) for _deck in range(2)]
        wins.append(100.0 * (play_round(rules, 0, decks, (player, player), rng).winner == 0))
    share = estimate(wins)
    print(f"the caller's team won {share.mean:.1f}% ± {share.margin:.1f} of {options.rounds} rounds")


if __name__ == "__main__":
    main()
