"""What idle pages cost, and whether a large reminder delays play: python -m benchmarks.gathering [--embedded]"""

import argparse
import asyncio
import os
import time
from contextlib import AsyncExitStack
from dataclasses import replace
from pathlib import Path

from django.utils import timezone
from websockets.asyncio.client import connect

from games.rules import PRESETS

from .load import computer_lateness
from .players import Party, seat_players, session_for
from .stack import ROOT, Stack, percentiles, running

IDLE_PAGES, IDLE_SECONDS = 1000, 45
CLUBS, MEMBERS, PUSH_SECONDS = 50, 100, 0.2
TABLES, PLAY_SECONDS = 20, 25


async def cores_used(stack: Stack, cookies: list[str], seconds: float) -> float:
    """Each page has its socket open, and does nothing else."""
    [port] = stack.ports.values()
    async with AsyncExitStack() as sockets:
        for cookie in cookies:
            options = {"origin": f"http://127.0.0.1:{port}", "proxy": None, "ping_interval": None}
            opening = connect(f"ws://127.0.0.1:{port}/ws/page/", additional_headers={"Cookie": cookie}, **options)
            assert await (await sockets.enter_async_context(opening)).recv() == "notices"
        before, began = stack.cpu_seconds(), time.monotonic()
        await asyncio.sleep(seconds)
        return (stack.cpu_seconds() - before) / (time.monotonic() - began)


def subscribed_clubs() -> list[str]:
    """Each has a night far ahead. Returns its members' cookies."""
    from accounts.models import User
    from games.models import Club, ClubPlayer, Night, PushChoices, Subscription
    from games.room_base.setup import Setup
    from tests.support.push import Subscriber

    users = User.objects.bulk_create(User(username=f"m{number}") for number in range(CLUBS * MEMBERS))
    cookies, far, reader = [*map(session_for, users)], timezone.now().replace(year=2200), Subscriber()
    clubs = Club.objects.bulk_create(Club(name=f"Club {number}", setup=Setup().columns()) for number in range(CLUBS))
    Night.objects.bulk_create(Night(club=club, planned_at=far, starts_at=far) for club in clubs)
    PushChoices.objects.bulk_create(PushChoices(user=user, quiet_from=None, quiet_until=None) for user in users)
    ClubPlayer.objects.bulk_create(
        ClubPlayer(club=clubs[number % CLUBS], user=user, state="member") for number, user in enumerate(users)
    )
    same = {"language": "en", "zone": "UTC", **reader.keys}
    Subscription.objects.bulk_create(
        Subscription(user=user, session_id=cookie.partition("=")[2], endpoint=f"{reader.endpoint}{user.pk}", **same)
        for user, cookie in zip(users, cookies, strict=True)
    )
    return cookies


async def play(stack: Stack, parties: list[Party], remind: bool) -> None:
    from games.models import Night

    tasks = [asyncio.create_task(party.play(list(stack.ports.values()), 1, offset=1)) for party in parties]
    await asyncio.sleep(3)
    if remind:
        await Night.objects.aupdate(starts_at=timezone.now())
    await asyncio.sleep(PLAY_SECONDS)
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--embedded", action="store_true", help="`courtpiece serve` on SQLite")
    options = parser.parse_args()
    # The tests' transport stands in for the push services, so nothing leaves this machine.
    slow = {"COURTPIECE_PUSH_TRANSPORT": "tests.support.push.Transport", "PUSH_SECONDS": str(PUSH_SECONDS)}
    with running(embedded=options.embedded, PYTHONPATH=str(ROOT), **slow) as stack:
        from games.models import Notice

        os.environ["PUSH_FOLDER"] = str(stack.folder)
        cookies = subscribed_clubs()
        stack.settle()
        stack.start_site()
        time.sleep(5)
        quiet = asyncio.run(cores_used(stack, [], 10))
        busy = asyncio.run(cores_used(stack, cookies[:IDLE_PAGES], IDLE_SECONDS))
        print(f"{IDLE_PAGES} idle pages add {busy - quiet:.3f} of a core to the idle site's {quiet:.3f}")
        rules = replace(PRESETS["classic"].rules, target=200).to_dict()
        for remind in (False, True):
            parties = [seat_players(1, "solo", rules, "smart") for _table in range(TABLES)]
            asyncio.run(play(stack, parties, remind))
            print("During the reminder:" if remind else "With no reminder:")
            print(f"  the computer's turns were late by: {percentiles(computer_lateness(parties))}")
            print(f"  a move took: {percentiles([each for party in parties for each in party.latencies])}")
        sent = len(list(Path(stack.folder).glob("*.push")))
        print(f"{Notice.objects.filter(event='night_soon').count()} were reminded, and {sent} pushes had gone by then.")
        assert "Traceback" not in (log := stack.log.read_text()), log


if __name__ == "__main__":
    main()
