"""What the coach's score makes of each level, and of a player who takes every hint: python -m benchmarks.coach"""

import argparse
import time
from collections.abc import Callable
from random import Random

from games import bots
from games.bots.arena import estimate
from games.bots.players import PLAYERS
from games.rules import DECK, Action, Round, Rules, SeatView, Standing, settle

from .stack import running

HINT_SECONDS = 0.15


def as_on_the_site(view: SeatView, rng: Random) -> Action:
    deadline = time.thread_time() + HINT_SECONDS
    return bots.choose("master", view, rng, budget=bots.Budget(expired=lambda: time.thread_time() > deadline))


def choices_in_a_match(player: Callable[[SeatView, Random], Action], rng: Random) -> list[tuple[SeatView, Action]]:
    """Those of seat 0, in a Classic match with three Smarts."""
    from games.coach.summary import is_real_choice

    rules, standing, choices = Rules(), Standing(rng.randrange(4)), []
    while not standing.is_over(rules):
        round = Round.start(rules, standing.caller, rng.sample(DECK, len(DECK)))
        while (seat := round.board.turn) is not None:
            view = round.view(seat, standing.score)
            action = (PLAYERS["smart"] if seat else player)(view, rng)
            choices += [(view, action)] if seat == 0 and is_real_choice(view) else []
            round = round.after(action)
        standing = settle(standing, round.board).standing
    return choices


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=30)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with running(embedded=True):
        measure(options.matches, options.seed)


def measure(matches: int, seed: int) -> None:
    from games.coach.analysis import judge
    from games.coach.score import score_of, share_kept

    bots.load_master()
    for name in ("random", "easy", "smart", "master"):
        rng, shares, shown, marks, marks_if_hinted = Random(seed), [], [], 0, 0
        for _match in range(matches):
            choices = choices_in_a_match(as_on_the_site if name == "master" else PLAYERS[name], rng)
            verdicts = [judge(view, action, rng) for view, action in choices]
            stakes = [(each.at_stake, each.lost) for each in verdicts]
            shares.append(share_kept(stakes))
            shown.append(score_of(stakes).figure)
            marked = [choice for choice, verdict in zip(choices, verdicts, strict=True) if verdict.lesson]
            marks += len(marked)
            marks_if_hinted += sum(bool(judge(view, action, rng, hint=action).lesson) for view, action in marked)
        kept, figures = estimate(shares), [each for each in shown if each is not None]
        print(
            f"{name}: kept {kept.mean:.0f} ± {kept.margin:.0f}; shown {min(figures)} to {max(figures)}; "
            f"{marks} plays marked, and {marks_if_hinted} if they had been hints",
            flush=True,
        )


if __name__ == "__main__":
    main()
