"""When a tournament's round begins, all its players ask for a page in the same second. They take turns.

Otherwise each request would have a thread at once. Those would use up the database's connections, and slow every move.
"""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

CROWDED = ("/t/", "/events/")
AT_ONCE = 2
LONGEST_TURN = 1
"""Seconds. A request that waits for a lock then stops holding up the others."""

Application = Callable[[Any, Any, Any], Awaitable[None]]


def taking_turns(pages: Application) -> Application:
    places = asyncio.Semaphore(AT_ONCE)

    async def application(scope: Any, receive: Any, send: Any) -> None:
        if scope["method"] != "GET" or not scope["path"].startswith(CROWDED):
            await pages(scope, receive, send)
            return
        await places.acquire()
        answering = asyncio.ensure_future(pages(scope, receive, send))
        try:
            try:
                await asyncio.wait([answering], timeout=LONGEST_TURN)
            finally:
                places.release()
            await answering
        finally:
            answering.cancel()

    return application
