"""A tournament's players, who wait on its page, are called to their tables, and come back afterwards."""

import asyncio
import random
import re
import secrets
import time
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from websockets import WebSocketException
from websockets.asyncio.client import connect

from games.rules import Rules

from .players import Party, session_for

_CALLED_TO = re.compile(r'href="/t/(\w+)/" data-go')


def make_event(pairs: int, system: str, rounds: int, deals: int, *, shared: bool) -> "Entrants":
    """Everybody has checked in, and it waits to be begun."""
    from accounts.models import User
    from games.events.draw import add_entrant
    from games.models import Event, EventPlayer

    options = replace(Rules(), deals=deals).to_dict()
    columns = {"system": system, "length": rounds, "options": options, "shared_deals": shared, "round_minutes": 60}
    event = Event.objects.create(name="Benchmark", is_online=True, **columns)
    users = [User.objects.create_user(f"p{secrets.token_hex(6)}") for _person in range(2 * pairs)]
    for pair in zip(users[::2], users[1::2], strict=True):
        add_entrant(event, *(EventPlayer(user=user) for user in pair))
    return Entrants(event.pk, [*map(session_for, users)])


async def fetch(port: int, path: str, cookie: str = "") -> str:
    """Empty if the site does not answer."""
    with suppress(OSError, TimeoutError):
        async with asyncio.timeout(20):
            reader, writer = await asyncio.open_connection("127.0.0.1", port)
            writer.write(f"GET {path} HTTP/1.0\r\nHost: 127.0.0.1:{port}\r\nCookie: {cookie}\r\n\r\n".encode())
            answer = (await reader.read()).decode()
            writer.close()
            return answer.partition("\r\n\r\n")[2]
    return ""


class Entrants:
    def __init__(self, event_id: str, cookies: Sequence[str]) -> None:
        self.event_id, self.cookies, self.path = event_id, cookies, f"/events/{event_id}/"
        self.hurry, self.with_pages, self.look_every = False, True, max(3, len(cookies) // 12)
        self.parties: dict[str, Party] = {}
        self.page_times: list[float] = []
        self._arrived: dict[str, list[str]] = defaultdict(list)
        self._over: dict[str, asyncio.Event] = defaultdict(asyncio.Event)

    async def begin(self) -> None:
        from django.utils import timezone

        from games.models import Event

        await Event.objects.filter(pk=self.event_id).aupdate(next_at=timezone.now())

    async def play(self, ports: Sequence[int], every: float) -> None:
        """Until the podium shows."""
        await asyncio.gather(*(self._take_part(cookie, ports, every) for cookie in self.cookies))

    def speed_up(self) -> None:
        self.hurry = True
        for party in self.parties.values():
            party.hurry = True

    async def _take_part(self, cookie: str, ports: Sequence[int], every: float) -> None:
        await asyncio.sleep(random.uniform(0, self.look_every))
        while code := await self._wait_to_be_called(cookie, ports):
            if self.with_pages:
                await fetch(random.choice(ports), f"/t/{code}/", cookie)
            self._arrived[code].append(cookie)
            if len(self._arrived[code]) == 4:
                party = self.parties[code] = Party(code, self._arrived[code])
                party.hurry = self.hurry
                await party.play(ports, every, offset=random.uniform(0, every))
                self._over[code].set()
            await self._over[code].wait()

    async def _wait_to_be_called(self, cookie: str, ports: Sequence[int]) -> str:
        """The code of their next table; empty when the tournament is over."""
        ways = [asyncio.create_task(way(cookie, ports)) for way in (self._follow_the_page, self._listen_for_news)]
        done, _waiting = await asyncio.wait(ways, return_when=asyncio.FIRST_COMPLETED)
        for way in ways:
            way.cancel()
        return done.pop().result()

    def _new_table_in(self, page: str) -> str:
        return next((code for code in _CALLED_TO.findall(page) if code not in self.parties), "")

    async def _follow_the_page(self, cookie: str, ports: Sequence[int]) -> str:
        shown = None
        while True:
            if (version := await fetch(port := random.choice(ports), f"{self.path}version/")) != shown:
                began, page = time.monotonic(), await fetch(port, self.path, cookie)
                self.page_times.append(time.monotonic() - began)
                if (code := self._new_table_in(page)) or 'class="winners"' in page:
                    return code
                shown = version if "data-version" in page else None
            await asyncio.sleep(self.look_every)

    async def _listen_for_news(self, cookie: str, ports: Sequence[int]) -> str:
        while True:
            address = f"127.0.0.1:{random.choice(ports)}"
            options = {"origin": f"http://{address}", "proxy": None, "ping_interval": None, "close_timeout": 0.1}
            with suppress(OSError, TimeoutError, WebSocketException):
                async with connect(
                    f"ws://{address}/ws/page/", additional_headers={"Cookie": cookie}, **options
                ) as socket:
                    async for message in socket:
                        if message[:3] == "go " and (code := str(message).split("/")[2]) not in self.parties:
                            return code
            await asyncio.sleep(2)
