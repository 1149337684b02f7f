"""Whether a crowd on the daily deals holds up other tables: python -m benchmarks.daily_crowd --help"""

import argparse
import asyncio
import random
import secrets
import sys
import time
from dataclasses import replace
from http.client import HTTPConnection
from statistics import quantiles

from games.rules import PRESETS

from .daily import wait_for
from .load import computer_lateness
from .players import Party, Player, seat_players, session_for
from .stack import percentiles, running

TARGET = 0.3
"""Seconds by which the computer's turns at the other tables may be late, at p95."""
WARM_UP = 10


class Guest(Party):
    """Plays any legal card at once. So each guest soon reaches positions that nobody has, which must be searched."""

    async def _move(self, mover: Player) -> None:
        seq = mover.seq
        await mover.send(action=random.choice(mover.legal))
        while mover.socket and mover.seq == seq:
            await self._news_within(1)

    async def play_the_day(self, ports: list[int]) -> None:
        (player,) = self.players
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(player.stay_connected(ports, 0))
            while True:
                if player.legal:
                    await self._move(player)
                elif player.phase == "match-over":
                    await player.send(do="start")
                    await asyncio.sleep(1)
                else:
                    await self._news_within(1)


def seat_guest(speed: str) -> Guest:
    from accounts.models import User
    from games.daily import entries
    from games.live.editing import editing

    user = User.objects.create_user(f"guest+{secrets.token_hex(8)}", is_guest=True)
    room = entries.play(user)
    with editing(room.pk) as table:
        table.room.speed = speed
    return Guest(room.code, [session_for(user)])


async def play(ports: list[int], tables: list[Party], guests: list[Guest], seconds: float) -> int:
    """Returns how many updates the guests were sent after the warm-up."""
    tasks = [asyncio.create_task(table.play(ports, 0.5, offset=random.uniform(0, 2))) for table in tables]
    for guest in guests:
        tasks.append(asyncio.create_task(guest.play_the_day(ports)))
        await asyncio.sleep(0.1)
    await asyncio.sleep(WARM_UP)
    for party in (*tables, *guests):
        party.first_seen.clear(), party.sizes.clear()
    await asyncio.sleep(seconds)
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)
    return sum(len(guest.sizes) for guest in guests)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--guests", type=int, default=20, help="on the daily deals")
    parser.add_argument("--speed", choices=["normal", "fast"], default="fast", help="of the guests' tables")
    parser.add_argument("--tables", type=int, default=5, help="others, each with one person and three computers")
    parser.add_argument("--computers", choices=["smart", "master"], default="master", help="at those other tables")
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--embedded", action="store_true", help="`courtpiece serve` on SQLite")
    options = parser.parse_args()

    with running(embedded=options.embedded, COURTPIECE_MASTER_AT_START="1") as stack:
        from games.models import DailyDay, DailyReply

        stack.start_site()
        ports = list(stack.ports.values())
        # Sweeps begin once a web process has had its first visit.
        visit = HTTPConnection("127.0.0.1", ports[0])
        visit.request("GET", "/")
        visit.getresponse().read()
        wait_for(lambda: DailyDay.objects.filter(made=6, level="master").count() == 2)

        rules = replace(PRESETS["classic"].rules, target=200).to_dict()
        tables = [seat_players(1, "solo", rules, options.computers) for _table in range(options.tables)]
        guests = [seat_guest(options.speed) for _guest in range(options.guests)]
        replies, began = DailyReply.objects.count(), time.monotonic()
        updates = asyncio.run(play(ports, tables, guests, options.seconds))
        stored = (DailyReply.objects.count() - replies) / (time.monotonic() - began)
        stack.kill_all()

        late = computer_lateness(tables)
        print(f"{options.guests} guests saw {updates / options.seconds:.1f} updates a second in all.")
        print(f"{stored:.1f} new replies were stored a second.")
        print(f"At {options.tables} other tables, {len(late)} of the computer's turns were late by {percentiles(late)}")
        if "Traceback" in (log := stack.log.read_text()):
            sys.exit(f"The server logged errors:\n{log[log.index('Traceback') - 200 :][:4000]}")
        if quantiles(late, n=20, method="inclusive")[-1] >= TARGET:
            sys.exit(f"That is over the target of {TARGET} s at p95.")


if __name__ == "__main__":
    main()
