"""Breaks each part of the site during ranked matches and a tournament, and checks that nothing was lost.

python -m benchmarks.drill
"""

import argparse
import asyncio
import json
import sys
import time
from collections.abc import AsyncIterator, Iterator
from dataclasses import replace
from http.client import HTTPConnection
from itertools import pairwise
from math import fsum

import psutil

from games.rules import PRESETS, RulesError, check_record

from . import faults
from .entrants import Entrants, make_event
from .players import Party, seat_players
from .stack import Stack, running

MOVING_WITHIN = 10
"""Seconds after a service is back."""
UNLOCKED_WITHIN = 15
OTHERS_PAUSE = 7
"""The longest that a table may stand still while a process that it does not need is frozen."""
HEALTH_WITHIN = 2


class Drill:
    """Each step yields what went wrong."""

    def __init__(self, stack: Stack, parties: list[Party], event: Entrants, down_for: float, frozen_for: float) -> None:
        self.event = event
        self.stack, self.parties, self.down_for, self.frozen_for = stack, parties, down_for, frozen_for
        # These keep to the Daphne that is never harmed. The rest have players on both.
        self.sheltered = parties[::3]

    @property
    def playing(self) -> list[Party]:
        return [party for party in self.parties if not party.over]

    async def run(self, every: float) -> list[str]:
        ports = list(self.stack.ports.values())
        tasks = [asyncio.create_task(p.play(ports[1:] if p in self.sheltered else ports, every)) for p in self.parties]
        tasks.append(asyncio.create_task(self.event.play(ports, every / 3)))
        await self.event.begin()
        await until_all_move(self.parties, 60)
        steps = [
            *(self.frozen_process(name) for name in ("daphne 0", "worker 0")),
            *(self.frozen_server(key, fault) for key, fault in faults.server_freezes(self.stack).items()),
            self.unreadable_room(),
            *(self.crash(fault) for fault in faults.crashes(self.stack)),
        ]
        for step in steps:
            before = await asyncio.to_thread(absence)
            failures = [failure async for failure in step]
            if (charged := await asyncio.to_thread(absence) - before) > 0:
                failures.append(f"players were charged {charged:.3f} s of absence")
            if failures:
                return failures
        if tasks[-1].done():
            return ["the tournament was over before the last fault"]
        print("Playing the matches out…")
        self.event.speed_up()
        for party in self.parties:
            party.hurry = True
        await asyncio.wait(tasks, timeout=600)
        return []

    async def recovery(self, name: str) -> AsyncIterator[str]:
        playing = self.playing
        took = await until_all_move(playing, 60)
        print(f"{name}: all {len(playing)} running tables had moved {took:.1f} s after the service was back")
        if took > MOVING_WITHIN:
            yield f"after '{name}', a table stood still for {took:.0f} s"
        if not playing:
            yield f"no match was still running at '{name}'"

    async def crash(self, fault: faults.Fault) -> AsyncIterator[str]:
        await asyncio.to_thread(fault.cause)
        await asyncio.sleep(self.down_for)
        await asyncio.to_thread(fault.mend)
        async for failure in self.recovery(fault.name):
            yield failure

    async def frozen_server(self, key: str, fault: faults.Fault) -> AsyncIterator[str]:
        fault.cause()
        try:
            began = time.monotonic()
            health = await asyncio.to_thread(healthz, self.stack.ports["daphne 1"])
            took = time.monotonic() - began
            await asyncio.sleep(self.frozen_for - took)
        finally:
            fault.mend()
        print(f"{fault.name}: /healthz answered {health} in {took:.1f} s")
        if health[key] or took > HEALTH_WITHIN:
            yield f"during '{fault.name}', /healthz was wrong or late"
        async for failure in self.recovery(fault.name):
            yield failure

    async def frozen_process(self, name: str) -> AsyncIterator[str]:
        exposed = [party for party in self.playing if party not in self.sheltered]
        locked = await asyncio.to_thread(faults.freeze_holding_a_lock, self.stack, name, exposed)
        began, others = time.monotonic(), self.sheltered if "daphne" in name else self.playing
        took = await until_all_move([locked], 30)
        await asyncio.sleep(began + self.frozen_for - time.monotonic())
        pause = max(longest_pause(party, began) for party in others if party is not locked and not party.over)
        psutil.Process(self.stack.processes[name].pid).resume()
        print(f"freeze {name}: the locked table moved after {took:.1f} s; no other paused over {pause:.1f} s")
        if took > UNLOCKED_WITHIN or pause > OTHERS_PAUSE:
            yield f"tables waited for the frozen {name}"
        async for failure in self.recovery(f"freeze {name}"):
            yield failure

    async def unreadable_room(self) -> AsyncIterator[str]:
        from django.db.models import F

        from accounts.models import User
        from games.models import Match, Room
        from games.moderation.room_actions import try_again

        damaged, *others = self.playing
        match, room = Match.objects.filter(room__code=damaged.code), Room.objects.filter(code=damaged.code)
        options, began = (await match.aget()).options, time.monotonic()
        await match.aupdate(options={name: value for name, value in options.items() if name != "target"})
        # Otherwise a process that remembers the table would play on until it next had reason to read it.
        await room.aupdate(version=F("version") + 1, rearranged_in=F("version") + 1)
        while not (await room.aget()).set_aside_at and time.monotonic() < began + 30:
            await asyncio.sleep(0.2)
        await asyncio.sleep(3)
        pause = max(longest_pause(party, began) for party in others if not party.over)
        logged = self.stack.log.read_text().count("has been set aside")
        print(f"an unreadable room: logged {logged} time; no other table paused over {pause:.1f} s")
        if logged != 1 or pause > OTHERS_PAUSE:
            yield "the unreadable room was not set aside once, and alone"
        await match.aupdate(options=options)
        await asyncio.to_thread(try_again, await User.objects.afirst(), await room.aget(), "Mended")
        async for failure in self.recovery("an unreadable room"):
            yield failure


def absence() -> float:
    """The seconds charged so far, over all seats."""
    from django.db import connection

    from games.models import Seat

    try:
        return fsum(Seat.objects.values_list("absent_seconds", flat=True))
    finally:
        connection.close()
        connection.close_pool()


def healthz(port: int) -> dict[str, bool]:
    connection = HTTPConnection("127.0.0.1", port, timeout=10)
    connection.request("GET", "/healthz")
    return json.load(connection.getresponse())


def longest_pause(party: Party, since: float) -> float:
    moments = [since, *sorted(at for at in party.first_seen.values() if at > since), time.monotonic()]
    return max(later - earlier for earlier, later in pairwise(moments))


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


def audit_event() -> Iterator[str]:
    from games.events.sheet import Sheet
    from games.models import Event, Match, Trick

    sheet = Sheet(event := Event.objects.get())
    if not sheet.podium or not event.ended_at or len(sheet.rounds) != 3:
        yield "the tournament did not end after its three rounds"
    if not all(table.score and all(table.deals) for table in sheet.results.tables):
        yield "a table of the tournament was forfeited, void or cut short"
    if Match.objects.filter(kind="shared").count() != len([*sheet.results.tables]):
        yield "a table of the tournament was opened twice"
    plays = Trick.objects.filter(round__match__kind="shared").values_list("plays", flat=True)
    if any(play["by"] == "computer" for trick in plays for play in trick):
        yield "the computer played for somebody in the tournament"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--short", action="store_true", help="six matches and brief outages")
    short = parser.parse_args().short
    # The long outages outlast a turn's clock.
    matches, target, down_for, frozen_for, every = (6, 3, 2, 12, 1.5) if short else (30, 6, 22, 30, 1.2)

    with running(embedded=False, COURTPIECE_PACE="0.05") as stack:
        from django.db import connection

        rules = replace(PRESETS["classic"].rules, target=target).to_dict()
        stack.start_site(daphnes=2, workers=2)
        # Half the tables have two computers, whose turns need the workers.
        parties = [
            seat_players((4, 2)[n % 2], "ranked", rules, "smart", queue="classic", rated=True) for n in range(matches)
        ]
        event = make_event(4, "league", 0, 2 if short else 6, shared=True)
        connection.close()
        failures = asyncio.run(Drill(stack, parties, event, down_for, frozen_for).run(every))
        connection.close_pool()
        failures = failures or [f"the match in {party.code} {fault}" for party in parties for fault in audit(party)]
        failures = failures or [*audit_event()]
        if failures:
            sys.exit("\n".join([stack.log.read_text()[-6000:], "The drill failed:", *failures]))
        seen = sum(len(party.cards_seen) for party in parties)
        print(f"All {matches} matches finished with good records, were rated once, and penalised nobody.")
        print("The tournament paired each round once, and every table played all its deals.")
        print(f"Each of the {seen} tricks in play that a client saw is as stored.")


if __name__ == "__main__":
    main()
