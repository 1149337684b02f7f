"""Players on real sockets, who do what a page does: answer the commitment, ask for news, and reconnect."""

import asyncio
import json
import random
import re
import secrets
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from websockets import WebSocketException
from websockets.asyncio.client import ClientConnection, connect

WAIT = "<!--wait-->"

QUIET, DEAD, LONGEST_MOVE = 4, 10, 30
_STATE = re.compile(r'data-match="(\w*)" data-seq="(\d+)" data-phase="([\w-]+)"([^>]*)>')
_PART = re.compile(r'<div id="(\w+)" hx-swap-oob="morph">')
_LEGAL = re.compile(r'name="action" value="(call:.|..)"(?![^>]* disabled)')


def session_for(user: object) -> str:
    from django.conf import settings
    from django.test import Client

    client = Client()
    client.force_login(user)
    return f"{settings.SESSION_COOKIE_NAME}={client.cookies[settings.SESSION_COOKIE_NAME].value}"


def seat_players(people: int, kind: str, rules: dict[str, object], level: str, **match_columns: object) -> "Party":
    """A new room with new accounts in its first seats, whose match waits for its salts."""
    from accounts.models import User
    from games.live.editing import editing
    from games.live.matches import begin_match, create_room

    users = [User.objects.create_user(f"p{secrets.token_hex(6)}") for _seat in range(people)]
    host = None if kind == "ranked" else users[0]
    clock = {"ranked": 20, "friends": 60, "solo": 0}[kind]
    room = create_room([*users, *[None] * (4 - people)], kind=kind, host=host, rules=rules, level=level, clock=clock)
    with editing(room.pk) as table:
        begin_match(table, **match_columns)
    return Party(room.code, [session_for(user) for user in users])


@dataclass
class Player:
    party: "Party"
    cookie: str
    socket: ClientConnection | None = None
    match: str = ""
    seq: int = -1
    phase: str = ""
    mine: bool = False
    continued: object = None
    parts: dict[str, str] = field(default_factory=dict)

    async def stay_connected(self, ports: Sequence[int], first: int) -> None:
        failures = 0
        for attempt in range(first, first + 100_000):
            address = f"127.0.0.1:{ports[attempt % len(ports)]}"
            with suppress(OSError, TimeoutError, WebSocketException):
                async with connect(
                    f"ws://{address}/ws/t/{self.party.code}/?lang={self.party.language}",
                    origin=f"http://{address}",
                    additional_headers={"Cookie": self.cookie},
                    proxy=None,
                    ping_interval=None,
                    close_timeout=0.1,
                ) as self.socket:
                    self.party.opened, failures = self.party.opened + 1, 0
                    await self._listen(self.socket)
            self.socket, self.mine, self.phase = None, False, "match-over" if self.phase == "match-over" else ""
            await asyncio.sleep(min(0.3 * 2**failures, 2.5) * random.uniform(0.6, 1))
            failures = min(failures + 1, 4)

    async def _listen(self, socket: ClientConnection) -> None:
        while True:
            try:
                async with asyncio.timeout(QUIET):
                    message = await socket.recv()
            except TimeoutError:
                await self.send(do="sync")
                async with asyncio.timeout(DEAD - QUIET):
                    message = await socket.recv()
            assert isinstance(message, str)
            if message == WAIT:
                continue
            self.party.sizes.append(len(message.encode()))
            _before, *pieces = _PART.split(message)
            self.parts.update(zip(pieces[::2], pieces[1::2], strict=True))
            if state := _STATE.search(message):
                self.match, self.seq, self.phase, self.mine = state[1], int(state[2]), state[3], "data-mine" in state[4]
                self.party.note(self, message)
                if "data-wants-salt" in state[4]:
                    await self.send(do="salt", salt=secrets.token_hex(8))

    @property
    def legal(self) -> list[str]:
        offered = self.parts.get("calls", "") + self.parts.get("hand", "")
        return _LEGAL.findall(offered) if self.mine and self.socket else []

    async def continue_(self) -> None:
        if self.continued != (self.socket, self.seq):
            self.continued = self.socket, self.seq
            await self.send(do="continue")

    async def send(self, **fields: str) -> None:
        if self.socket:
            with suppress(WebSocketException):
                await self.socket.send(json.dumps({"match": self.match, "seq": self.seq} | fields))


class Party:
    """The people at one table."""

    def __init__(self, code: str, cookies: Sequence[str]) -> None:
        self.code, self.players = code, [Player(self, cookie) for cookie in cookies]
        self.news = asyncio.Event()
        self.hurry = False
        self.language = "en"
        self.opened = 0
        self.latencies: list[float] = []
        self.sizes: list[int] = []
        self.first_seen: dict[int, float] = {}
        self.cards_seen: set[tuple[int, frozenset[str]]] = set()
        """With each `seq`, the cards that then lay in the middle."""

    def note(self, player: Player, message: str) -> None:
        self.first_seen.setdefault(player.seq, time.monotonic())
        self.news.set()
        if trick := re.search(r'<div id="trick\d+" class="trick ">(.*?)</div>', message):
            self.cards_seen.add((player.seq, frozenset(re.findall(r'data-card="(..)"', trick[1]))))

    @property
    def seq(self) -> int:
        return max(player.seq for player in self.players)

    @property
    def over(self) -> bool:
        return any(player.phase == "match-over" for player in self.players)

    async def _news_within(self, seconds: float) -> None:
        self.news.clear()
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self.news.wait()

    async def play(self, ports: Sequence[int], every: float, offset: float = 0) -> None:
        """Play the match out, with a person's move at most once in `every` seconds."""
        async with asyncio.TaskGroup() as tasks:
            sockets = [tasks.create_task(p.stay_connected(ports, n)) for n, p in enumerate(self.players)]
            due = time.monotonic() + offset
            while not self.over:
                await asyncio.sleep(due - time.monotonic())
                current = [player for player in self.players if player.seq == self.seq]
                if mover := next((player for player in current if player.legal), None):
                    await self._move(mover)
                elif waiting := [player for player in current if player.phase == "round-over"]:
                    for player in waiting:
                        await player.continue_()
                    await self._news_within(1)
                else:
                    await self._news_within(1)
                    continue
                due = time.monotonic() + 0.05 if self.hurry else max(due + every, time.monotonic())
            for socket in sockets:
                socket.cancel()

    async def _move(self, mover: Player) -> None:
        seq, began, socket = mover.seq, time.monotonic(), mover.socket
        await mover.send(action=mover.legal[0])
        # As on a page, a move is made again only on a new socket. One never answered is counted at the limit.
        while mover.socket is socket and any(p.socket and p.seq <= seq for p in self.players):
            if time.monotonic() > began + LONGEST_MOVE:
                break
            await self._news_within(1)
        self.latencies.append(time.monotonic() - began)
