"""Sockets are let in a few at a time, in the order they came, as after a restart every page comes back at once.

The others are accepted and kept waiting. Turned away, they would keep trying, and a crowded server would
spend itself on their handshakes.
"""

import asyncio
from contextlib import ExitStack, suppress
from typing import Any

from autobahn.exception import Disconnected

from .sockets import in_thread

OPENING_AT_ONCE = 6
LONGEST_QUEUE = 5000
LONGEST_HOLD = 4
"""Seconds for which a backlog holds each turn: a player whose phone dropped out must get back in."""
WAIT = "<!--wait-->"
REMIND_EVERY = 3
"""Seconds. A page that hears nothing for four begins to ask."""


class Turnstile:
    def __init__(self, sockets: Any) -> None:
        self._sockets, self._turns, self._waiting = sockets, asyncio.Semaphore(OPENING_AT_ONCE), 0

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        unread, queued = [await receive()], self._turns.locked() or in_thread.is_behind
        if self._waiting >= LONGEST_QUEUE:
            await send({"type": "websocket.close"})
            return
        if not queued:
            await self._turns.acquire()
        elif not await self._wait_for_turn(receive, send):
            return

        # The turn is over when the socket has been sent its table, or has ended.
        with ExitStack() as turn:
            turn.callback(self._turns.release)

            async def receiving() -> Any:
                return unread.pop() if unread else await receive()

            async def sending(message: dict[str, Any]) -> None:
                if message["type"] != "websocket.accept":
                    turn.close()
                elif queued:
                    return
                await send(message)

            await self._sockets(scope, receiving, sending)

    async def _take_turn(self) -> None:
        """Those already playing come first: while their moves are queueing, the others only trickle in."""
        await self._turns.acquire()
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(LONGEST_HOLD):
                    while in_thread.is_behind:
                        await asyncio.sleep(0.1)
        except asyncio.CancelledError:
            self._turns.release()
            raise

    async def _wait_for_turn(self, receive: Any, send: Any) -> bool:
        """False if the page left first."""
        turn, gone = asyncio.ensure_future(self._take_turn()), asyncio.ensure_future(_disconnection(receive))
        self._waiting, admitted = self._waiting + 1, False
        try:
            with suppress(Disconnected):
                await send({"type": "websocket.accept"})
                while not (turn.done() or gone.done()):
                    await send({"type": "websocket.send", "text": WAIT})
                    await asyncio.wait([turn, gone], timeout=REMIND_EVERY, return_when=asyncio.FIRST_COMPLETED)
                admitted = not gone.done()
        finally:
            self._waiting -= 1
            gone.cancel()
            if not turn.cancel() and not admitted:
                self._turns.release()
        return admitted


async def _disconnection(receive: Any) -> None:
    while (await receive())["type"] != "websocket.disconnect":
        pass
