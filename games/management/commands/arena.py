import secrets
import sys
import time
from random import Random
from statistics import fmean
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.bots.arena import Pair, lead_in_points, matches_won, play_deals, rounds_won
from games.bots.console import positive, quiet_exit
from games.bots.players import PLAYERS
from games.bots.teams import Team
from games.management.commands._players import find_player, player_name
from games.rules import PRESETS, Action, RulesError, SeatView


class Command(BaseCommand):
    help = "Play two computer players against each other, each deal twice with the teams swapped."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "first",
            type=team_name,
            metavar="A",
            help=f"{', '.join(PLAYERS)}, or module:function; or two of those, as master+easy",
        )
        parser.add_argument("second", type=team_name, metavar="B", help="its opponent")
        parser.add_argument("--preset", choices=PRESETS, default="classic", help="default: %(default)s")
        parser.add_argument("--deals", type=positive, default=1000, metavar="N", help="default: %(default)s")
        parser.add_argument("--seed", type=int, metavar="N", help="default: a new one, which is printed")
        parser.add_argument("--ms", type=positive, metavar="N", help="Master's processor time for a move")
        parser.add_argument("--samples", type=positive, metavar="N", help="the most deals Master tries for a move")

    def handle(
        self, *args: str, first: str, second: str, preset: str, deals: int, seed: int | None, **options: Any
    ) -> None:
        if seed is None:
            seed = secrets.randbelow(1_000_000)
        pairs: list[Pair] = []
        with quiet_exit():
            a, b = teams = [find_team(name, options["samples"], options["ms"]) for name in (first, second)]
            try:
                for pair in play_deals(PRESETS[preset].rules, a, b, deals, Random(seed)):
                    pairs.append(pair)
                    for team in teams:
                        team.change_seats()
                    if options["verbosity"]:
                        show_progress(len(pairs), deals)
            except RulesError as error:
                raise CommandError(f"a player broke the rules: {error}") from None
            if options["verbosity"]:
                print(f"processor time a choice: {first} {a.ms:.1f} ms, {second} {b.ms:.1f} ms", file=sys.stderr)
            self.stdout.write(f"{first} against {second}: {preset}, {deals} deals played twice, seed {seed}")
            self.stdout.write(report(first, second, pairs, PRESETS[preset].rules.target))
            self.stdout.flush()


def team_name(text: str) -> str:
    return "+".join(map(player_name, text.split("+", 1)))


def find_team(name: str, samples: int | None, ms: int | None) -> "Timed":
    names = name.split("+")
    # Processor time, so that a busy machine does not weaken Master.
    players = [find_player(each, samples=samples, ms=ms, clock=time.thread_time) for each in names]
    return Timed(
        players[0], players[-1], [player for each, player in zip(names, players, strict=True) if each == "master"]
    )


class Timed(Team):
    """A team, and the processor time it takes on the turns where it has a choice."""

    seconds, choices = 0.0, 0

    def __call__(self, view: SeatView, rng: Random) -> Action:
        start = time.thread_time()
        action = super().__call__(view, rng)
        self.seconds += time.thread_time() - start
        self.choices += len(view.legal) > 1
        return action

    @property
    def ms(self) -> float:
        return 1000 * self.seconds / max(self.choices, 1)


def show_progress(done: int, deals: int) -> None:
    """Every hundredth on one line of a terminal; every tenth, a line each, in a log."""
    steps, ending = (100, "\r") if sys.stderr.isatty() else (10, "\n")
    if done * steps // deals > (done - 1) * steps // deals:
        print(f"{done} of {deals} deals", end="\n" if done == deals else ending, file=sys.stderr, flush=True)


def report(first: str, second: str, pairs: list[Pair], target: int) -> str:
    won, lead = rounds_won(pairs), lead_in_points(pairs)
    low, high = max(won.mean - won.margin, 0), min(won.mean + won.margin, 100)
    ours, theirs = fmean(p.points for p in pairs) / 2, fmean(p.points_against for p in pairs) / 2
    return (
        f"rounds won by {first}: {sum(pair.won for pair in pairs)} of {2 * len(pairs)}, "
        f"{won.mean:.1f}% (95% interval {low:.1f} to {high:.1f})\n"
        f"points per round: {first} {ours:.2f}, {second} {theirs:.2f} "
        f"(difference {lead.mean:+.2f} +/- {lead.margin:.2f})\n"
        f"matches to {target} that such rounds would win for {first}: {matches_won(pairs, target):.0f}%"
    )
