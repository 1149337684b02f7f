"""How long Master takes to load, to decide at a deadline and to review a match, and the memory it needs.

python benchmarks/speed_master.py --rounds 8
"""

import argparse
import resource
import sys
import time
from collections.abc import Iterator
from itertools import cycle, islice
from random import Random
from statistics import median, quantiles

from games.bots import Budget, appraise, choose, load_master
from games.bots.console import positive
from games.rules import DECK, PRESETS, Round, Rules, SeatView


def turns(rules: Rules, rng: Random) -> Iterator[SeatView]:
    """Every turn of a round between Smart players."""
    round = Round.start(rules, 0, rng.sample(DECK, len(DECK)))
    while (seat := round.board.turn) is not None:
        yield round.view(seat)
        round = round.after(choose("smart", round.view(seat), rng), rng.sample(DECK, len(DECK)))


def decision_ms(view: SeatView, deadline_ms: int, rng: Random) -> float:
    start = time.monotonic()
    choose("master", view, rng, budget=Budget(expired=lambda: time.monotonic() >= start + deadline_ms / 1000))
    return 1000 * (time.monotonic() - start)


def main() -> None:
    parser = argparse.ArgumentParser(description="Time Master by the wall clock.")
    parser.add_argument("--rounds", type=positive, default=8, help="of the presets in turn; default: %(default)s")
    parser.add_argument("--ms", type=positive, default=150, help="the deadline; default: %(default)s")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    rng = Random(args.seed)

    start = time.monotonic()
    load_master()
    print(f"loading: {time.monotonic() - start:.1f} s")

    views = [view for preset in islice(cycle(PRESETS.values()), args.rounds) for view in turns(preset.rules, rng)]
    times = [decision_ms(view, args.ms, rng) for view in views if len(view.legal) > 1]
    p99 = quantiles(times, n=100, method="inclusive")[-1]
    print(f"{len(times)} choices: median {median(times):.0f} ms, p99 {p99:.0f} ms, longest {max(times):.0f} ms")

    views = [view for _ in range(5) for view in turns(PRESETS["classic"].rules, rng)]
    start = time.monotonic()
    for view in views:
        appraise(view, rng)
    print(f"appraising the {len(views)} turns of five rounds: {time.monotonic() - start:.1f} s")

    # macOS counts in bytes, and Linux in kilobytes.
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(f"peak memory: {peak:.0f} MB")


if __name__ == "__main__":
    main()
