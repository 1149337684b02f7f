"""A Swiss of 64 pairs on shared deals, beside other tables: python -m benchmarks.event [--embedded]"""

import argparse
import asyncio
import random
import time
from dataclasses import replace
from statistics import median

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games.rules import Rules

from .entrants import Entrants, make_event
from .players import Party, seat_players
from .stack import Stack, percentiles, running

OTHER_TABLES = 10


async def play(stack: Stack, entrants: Entrants, others: list[Party], every: float) -> None:
    ports = list(stack.ports.values())
    tables = [asyncio.create_task(party.play(ports, 1, offset=random.random())) for party in others]
    playing = asyncio.create_task(entrants.play(ports, every))
    await asyncio.sleep(12)
    for party in others:
        party.latencies.clear()
    await entrants.begin()
    await playing
    for table in tables:
        table.cancel()
    await asyncio.gather(*tables, return_exceptions=True)


def report_rounds(entrants: Entrants) -> None:
    from games.models import EventRound

    clocks_differ = time.time() - time.monotonic()
    for round in EventRound.objects.all():
        codes = round.fixtures.values_list("match__room__code", flat=True)
        dealt = [min(at for seq, at in entrants.parties[code].first_seen.items() if seq) for code in codes]
        waits = [at + clocks_differ - round.began_at.timestamp() for at in dealt]
        laid = (max(round.fixtures.values_list("match__began_at", flat=True)) - round.began_at).total_seconds()
        print(
            f"Round {round.number}: its {len(waits)} rooms were open after {laid:.1f} s. "
            f"Half had seen their cards after {median(waits):.1f} s, and all after {max(waits):.1f} s."
        )


def report_standings(entrants: Entrants) -> None:
    from django.db.models import F

    from games.models import Event

    client = Client(headers={"host": "127.0.0.1", "cookie": entrants.cookies[0]})
    for has_changed in (True, False):
        times = []
        for _request in range(20):
            Event.objects.update(version=F("version") + int(has_changed))
            with CaptureQueriesContext(connection) as queries:
                began = time.monotonic()
                assert client.get(entrants.path).status_code == 200
                times.append(time.monotonic() - began)
        when = "just after a change" if has_changed else "otherwise"
        print(f"The standings {when}: {percentiles(times[2:])}, in {len(queries)} queries")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--embedded", action="store_true", help="`courtpiece serve` on SQLite")
    parser.add_argument("--pairs", type=int, default=64)
    parser.add_argument("--rounds", type=int, default=2)
    parser.add_argument("--every", type=float, default=2.0, help="seconds between the moves at each table")
    parser.add_argument("--no-pages", action="store_true", help="open each socket without loading its table's page")
    options = parser.parse_args()
    with running(embedded=options.embedded) as stack:
        entrants = make_event(options.pairs, "swiss", options.rounds, 1, shared=True)
        entrants.with_pages = not options.no_pages
        stack.start_site(daphnes=2)
        rules = replace(Rules(), target=200).to_dict()
        others = [seat_players(4, "friends", rules, "smart") for _table in range(OTHER_TABLES)]
        asyncio.run(play(stack, entrants, others, options.every))
        stack.kill_all()
        report_rounds(entrants)
        print(f"A move at another table: {percentiles([each for party in others for each in party.latencies])}")
        print(f"The tournament's page, during play: {percentiles(entrants.page_times)}")
        report_standings(entrants)
        assert "Traceback" not in (log := stack.log.read_text()), log


if __name__ == "__main__":
    main()
