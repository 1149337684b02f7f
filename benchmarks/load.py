"""Real sockets playing real matches against a server on loopback: python -m benchmarks.load --help"""

import argparse
import asyncio
import gc
import random
import sys
import time
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import fmean
from typing import Self

import psutil

from games.rules import PRESETS

from .players import Party, seat_players
from .stack import DAPHNE, Stack, percentiles, running

ARRIVALS_A_SECOND = 8
PARTS = 5
THINKING, REST = 0.7, 1.1
"""The pauses of a table at normal speed."""


@dataclass
class Run:
    latencies: list[float]
    cpu_a_move: float


@dataclass
class Reading:
    at: float
    moves: int
    cpu: float
    memory: dict[str, int]
    timed: list[int]
    """How many moves each table has had timed."""
    stolen: float
    """Seconds of CPU that the host of a virtual machine has given to others."""

    @classmethod
    def now(cls, stack: Stack, parties: list[Party]) -> Self:
        moves, timed = sum(party.seq for party in parties), [len(party.latencies) for party in parties]
        stolen = getattr(psutil.cpu_times(), "steal", 0)
        return cls(time.monotonic(), moves, stack.cpu_seconds(), stack.megabytes(), timed, stolen)

    def cpu_a_move_since(self, earlier: Self) -> float:
        return (self.cpu - earlier.cpu) / max(self.moves - earlier.moves, 1)


async def measure(stack: Stack, parties: list[Party], every: float, seconds: float, spread: bool) -> Run:
    ports, tasks = list(stack.ports.values()), []
    for number, party in enumerate(parties):
        # The proxy in deploy/ sends all of a room's sockets to one Daphne.
        own = ports if spread else [ports[number % len(ports)]]
        tasks.append(asyncio.create_task(party.play(own, every, offset=2 + random.uniform(0, every))))
        await asyncio.sleep(1 / ARRIVALS_A_SECOND)
    # Not for ever: a site that cannot seat everyone is measured as it is.
    for _second in range(90):
        await asyncio.sleep(1)
        if all(player.seq > 1 for party in parties for player in party.players):
            break
    await asyncio.sleep(3)
    for party in parties:
        party.latencies.clear(), party.sizes.clear()
    # A pause of the clients' own would be counted against the site.
    gc.disable()
    seqs, opened = [party.seq for party in parties], sum(party.opened for party in parties)
    readings = [Reading.now(stack, parties)]
    for _part in range(PARTS):
        ends = time.monotonic() + seconds / PARTS
        while (left := ends - time.monotonic()) > 0:
            await asyncio.sleep(min(5, left))
            print(f"\r{time.monotonic() - readings[0].at:.0f} of {seconds:.0f} s", end="", file=sys.stderr)
        readings.append(Reading.now(stack, parties))
    print(file=sys.stderr)
    gc.enable()

    first, last = readings[0], readings[-1]
    run = Run([each for party in parties for each in party.latencies], last.cpu_a_move_since(first))
    sizes = [size for party in parties for size in party.sizes]
    moving = sum(party.seq > seq for party, seq in zip(parties, seqs, strict=True))
    print(f"  from a move to the last update: {percentiles(run.latencies)}")
    rate = (last.moves - first.moves) / (last.at - first.at)
    print(f"  {rate:.1f} moves a second, at {1000 * run.cpu_a_move:.1f} ms of server CPU each")
    print(f"  {fmean(sizes or [0]):.0f} bytes a message, at most {max(sizes, default=0)}")
    print(f"  {moving} tables moved; {sum(party.opened for party in parties) - opened} sockets had to reconnect")
    print("  memory:", ", ".join(f"{name} {first.memory[name]} to {now} MB" for name, now in last.memory.items()))
    for number, (before, after) in enumerate(pairwise(readings), 1):
        cost, memory = 1000 * after.cpu_a_move_since(before), sum(after.memory.values())
        spans = zip(parties, before.timed, after.timed, strict=True)
        waits = percentiles([each for party, start, end in spans for each in party.latencies[start:end]])
        stolen = (after.stolen - before.stolen) / (after.at - before.at) / (psutil.cpu_count() or 1)
        print(f"  part {number}: {waits}; {cost:.1f} ms a move; {stolen:.1%} of CPU stolen; then {memory} MB in all")
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)
    return run


def computer_lateness(parties: list[Party]) -> list[float]:
    """How long after its pause each computer's card was seen. Master's time to think is part of it."""
    from games.models import Trick

    by_code, late = {party.code: party.first_seen for party in parties}, []
    for trick in Trick.objects.filter(round__match__room__code__in=by_code).select_related("round__match__room"):
        seen, actions = by_code[trick.round.match.room.code], trick.round.actions.split()
        for place, play in enumerate(trick.plays):
            seq = trick.round.opening_seq + actions.index(play["card"]) + 1
            if play["by"] == "computer" and seq in seen and seq - 1 in seen:
                late.append(seen[seq] - seen[seq - 1] - THINKING - (0 if place else REST))
    return late


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=200)
    parser.add_argument("--seconds", type=float, default=40, help="measured, after everyone has arrived")
    parser.add_argument("--every", type=float, default=2, help="seconds between people's moves at a table")
    parser.add_argument("--computers", choices=["smart", "master"], help="one person and three of these at each table")
    parser.add_argument("--embedded", action="store_true", help="`courtpiece serve` on SQLite")
    parser.add_argument("--daphnes", type=int, default=2)
    parser.add_argument("--spread", action="store_true", help="deal a room's sockets among the Daphnes")
    parser.add_argument("--stored", type=int, default=0, help="how many old matches the database holds")
    parser.add_argument("--language", choices=["en", "ur", "ur-latn", "hi", "fa"], default="en")
    parser.add_argument("--no-bare", action="store_true", help="skip the bare broadcast")
    options = parser.parse_args()

    with running(embedded=options.embedded) as stack:
        from games import bots
        from games.models import Match
        from games.samples.seeding import seed

        if options.stored:
            seed(max(4, options.stored // 10), options.stored, random.Random(0), lambda done: None)
        if options.computers == "master":
            bots.load_master()
        rules = replace(PRESETS["classic"].rules, target=200).to_dict()
        people, kind = (1, "solo") if options.computers else (4, "friends")
        parties = [seat_players(people, kind, rules, options.computers or "smart") for _ in range(options.tables)]
        for party in parties:
            party.language = options.language
        stack.start_site(options.daphnes)
        print(f"Court Piece, {options.tables} tables:")
        ours = asyncio.run(measure(stack, parties, options.every, options.seconds, options.spread))
        print(f"  {Match.objects.filter(ended_at=None).count()} matches are still running")
        if options.computers:
            print(f"  the computer's turns were late by: {percentiles(computer_lateness(parties))}")
        stack.kill_all()
        if "Traceback" in (log := stack.log.read_text()):
            sys.exit(f"The server logged errors:\n{log[log.index('Traceback') - 200 :][:4000]}")
        if options.no_bare or options.computers:
            return

        for number in range(1 if options.embedded else options.daphnes):
            stack.add_web(f"daphne {number}", [*DAPHNE, "benchmarks.bare:application"])
        print("A bare broadcast, at the same rate:")
        parties = [Party(party.code, [""] * 4) for party in parties]
        bare = asyncio.run(measure(stack, parties, options.every, min(options.seconds, 20), options.spread))
        print(f"A move costs {ours.cpu_a_move / bare.cpu_a_move:.1f} times the CPU of a bare broadcast.")


if __name__ == "__main__":
    main()
