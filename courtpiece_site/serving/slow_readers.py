"""Making a streamed response wait for its reader. Daphne takes all that it is given, and keeps the rest in memory."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from typing import Any

from asgiref.sync import sync_to_async
from django.db import close_old_connections

Send = Callable[[Mapping[str, Any]], Awaitable[None]]

LONGEST_STALL = 60
"""Seconds for which a reader may take nothing, before the connection is dropped."""


class Reader:
    """A Twisted producer, which is told when its connection's buffer fills and when it empties."""

    def __init__(self, request: Any) -> None:
        self._request, self._has_room = request, asyncio.Event()
        self._has_room.set()
        request.registerProducer(self, streaming=True)

    def pauseProducing(self) -> None:
        self._has_room.clear()

    def resumeProducing(self) -> None:
        self._has_room.set()

    stopProducing = resumeProducing

    async def wait_for_room(self) -> None:
        try:
            async with asyncio.timeout(LONGEST_STALL):
                await self._has_room.wait()
        except TimeoutError:
            self._request.transport.abortConnection()

    def finish(self) -> None:
        if self._request.channel:
            self._request.unregisterProducer()


def at_the_readers_pace(send: Send) -> Send:
    """ASGI has no way to ask about a reader, so this takes Twisted's request from the `send` that Daphne made."""
    reader: Reader | None = None

    async def paced(message: Mapping[str, Any]) -> None:
        nonlocal reader
        if message["type"] == "http.response.start":
            if _is_streamed(message) and isinstance(send, partial) and send.args[0].channel:
                reader = Reader(send.args[0])
                # Otherwise a few slow readers would hold every connection in the pool.
                await sync_to_async(close_old_connections)()
        elif reader and message.get("more_body"):
            await reader.wait_for_room()
        elif reader:
            reader.finish()
        await send(message)

    return paced


def _is_streamed(start: Mapping[str, Any]) -> bool:
    """A response whose length is known is in memory already, so waiting would save nothing."""
    return start["status"] == 200 and all(name.lower() != b"content-length" for name, _value in start["headers"])
