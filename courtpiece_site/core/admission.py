"""Sockets are let in a few at a time, in the order they came, as after a restart every page comes back at once.

The others are kept waiting. Turned away, they would keep trying, and a crowded server would spend itself on their
handshakes.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress

from autobahn.exception import Disconnected

OPENING_AT_ONCE = 6
LONGEST_QUEUE = 5000
LONGEST_HOLD = 4
"""Seconds for which a busy server holds each turn: a player whose phone dropped out must get back in."""
REMIND_EVERY = 3
"""Seconds. A page that hears nothing for four begins to ask."""


class AdmissionQueue:
    def __init__(self, is_busy: Callable[[], bool]) -> None:
        self._is_busy, self._turns, self._waiting = is_busy, asyncio.Semaphore(OPENING_AT_ONCE), 0

    @property
    def is_full(self) -> bool:
        return self._waiting >= LONGEST_QUEUE

    @asynccontextmanager
    async def turn(self, remind: Callable[[], Awaitable[None]]) -> AsyncIterator[None]:
        """`remind` is called now and then during the wait, if there is one."""
        reminders = asyncio.create_task(_repeat(remind))
        self._waiting += 1
        try:
            async with self._turns:
                # Those already playing come first: while their moves are queueing, the others only trickle in.
                until = time.monotonic() + LONGEST_HOLD
                while self._is_busy() and time.monotonic() < until:
                    await asyncio.sleep(0.1)
                reminders.cancel()
                yield
        finally:
            self._waiting -= 1
            reminders.cancel()


async def _repeat(remind: Callable[[], Awaitable[None]]) -> None:
    with suppress(Disconnected):
        while True:
            await remind()
            await asyncio.sleep(REMIND_EVERY)
