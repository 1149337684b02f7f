"""Breaks each part of the site during ranked matches, then checks that nothing was lost: python -m benchmarks.drill"""

import argparse
import asyncio
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import redis

from games.rules import PRESETS, RulesError, check_record

from .players import Party, seat_players
from .stack import Stack, running

MOVING_WITHIN = 10
Fault = tuple[str, Callable[[], object], Callable[[], object]]
"""Its name, how to cause it, and how to bring the service back."""


def faults(stack: Stack) -> list[Fault]:
    servers = stack.servers
    assert servers

    def stop_redis_during_countdowns() -> None:
        from games.live.editing import call_worker

        for _task in range(8):
            call_worker(0, after=60)
        time.sleep(0.5)
        servers.stop_redis()

    return [
        *(
            (f"kill -9 {name}", partial(stack.kill, name), partial(stack.start, name))
            for name in ("daphne 0", "worker 0", "beat")
        ),
        ("restart Redis", stop_redis_during_countdowns, servers.start_redis),
        ("flush Redis", redis.Redis("127.0.0.1", servers.redis_port).flushall, lambda: None),
        ("restart PostgreSQL", servers.stop_postgres, servers.start_postgres),
    ]


async def drill(stack: Stack, parties: list[Party], down_for: float, every: float) -> list[str]:
    ports, failures = list(stack.ports.values()), []
    tasks = [asyncio.create_task(party.play(ports, every)) for party in parties]
    await until_all_move(parties, 60)
    for name, cause, mend in faults(stack):
        await asyncio.to_thread(cause)
        await asyncio.sleep(down_for)
        await asyncio.to_thread(mend)
        playing = [party for party in parties if not party.over]
        took = await until_all_move(playing, 60)
        print(f"{name}: all {len(playing)} running tables had moved {took:.1f} s after the service was back")
        if took > MOVING_WITHIN:
            return [*failures, f"after '{name}', a table stood still for {took:.0f} s"]
        if not playing:
            failures.append(f"no match was still running at '{name}'")
    print("Playing the matches out…")
    for party in parties:
        party.hurry = True
    await asyncio.wait(tasks, timeout=600)
    return failures


async def until_all_move(parties: list[Party], most: float) -> float:
    began, before = time.monotonic(), [max(party.seq, 1) for party in parties]
    while time.monotonic() < began + most:
        if all(party.over or party.seq > seq for party, seq in zip(parties, before, strict=True)):
            break
        await asyncio.sleep(0.05)
    return time.monotonic() - began


def audit(party: Party) -> Iterator[str]:
    """Whatever is wrong with a table's match, as stored."""
    from games.history.records import record_of
    from games.models import Match, Trick

    match = Match.objects.get(room__code=party.code)
    if match.ending != "finished":
        yield f"ended as {match.ending!r}"
        return
    try:
        verdict = check_record(record_of(match))
    except RulesError as error:
        yield f"has a bad record: {error}"
        return
    rounds, tricks = list(match.rounds.all()), list(Trick.objects.filter(round__match=match))
    if match.seq != sum(1 + len(row.actions.split()) for row in rounds):
        yield "counted a move that it did not store"
    if len(tricks) != sum(len(result.tricks) for result in verdict.rounds if result):
        yield "has a trick missing or doubled"
    for seq, cards in party.cards_seen:
        row = next(row for row in reversed(rounds) if row.opening_seq <= seq)
        if cards != set(row.replay(match.rules, seq - row.opening_seq).board.cards):
            yield f"showed a move at {seq} that is not the one stored"
    people = len(party.players)
    if [change.rating.matches for change in match.rating_changes.all()] != [1] * people:
        yield "was not rated exactly once"
    played_for = any(play["by"] == "computer" and play["seat"] < people for trick in tricks for play in trick.plays)
    if played_for or match.participants.filter(left=True).exists() or match.room.seats.filter(timeouts__gt=0).exists():
        yield "penalised a player"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--short", action="store_true", help="six matches and brief outages")
    short = parser.parse_args().short
    # The long outages outlast a turn's clock.
    matches, target, down_for, every = (6, 2, 2, 1.5) if short else (30, 4, 22, 1.2)

    with running(embedded=False, COURTPIECE_PACE="0.05") as stack:
        from django.db import connection

        rules = replace(PRESETS["classic"].rules, target=target).to_dict()
        stack.start_site(daphnes=2, workers=2)
        # Half the tables have two computers, whose turns need the workers.
        parties = [
            seat_players((4, 2)[n % 2], "ranked", rules, "smart", queue="classic", rated=True) for n in range(matches)
        ]
        connection.close()
        failures = asyncio.run(drill(stack, parties, down_for, every))
        connection.close_pool()
        failures += [f"the match in {party.code} {fault}" for party in parties for fault in audit(party)]
        if failures:
            sys.exit("\n".join([stack.log.read_text()[-6000:], "The drill failed:", *failures]))
        seen = sum(len(party.cards_seen) for party in parties)
        print(f"All {matches} matches finished with good records, were rated once, and penalised nobody.")
        print(f"Each of the {seen} tricks in play that a client saw is as stored.")


if __name__ == "__main__":
    main()
