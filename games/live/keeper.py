"""One task in each web process, which renews the leases of all its sockets in one statement."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from django.db import Error

from courtpiece_site.sockets import Lane

from . import presence

log = logging.getLogger(__name__)

sockets: dict[str, Callable[[], Awaitable[None]]] = {}
"""By channel name, what to call if a socket's lease turns out to have lapsed."""
# Behind a backlog of moves the leases would lapse, and every socket would reconnect at the worst moment.
_own_thread = Lane("leases", 1)
_task: asyncio.Task[None] | None = None


def start() -> None:
    global _task
    if _task is None or _task.done():
        _task = asyncio.create_task(_keep())


async def _keep() -> None:
    while True:
        try:
            for channel in await _own_thread(presence.renew, list(sockets)):
                if reconnect := sockets.pop(channel, None):
                    await reconnect()
        except Error as error:
            log.warning("Leases were not renewed: %s", error)
        except Exception:
            # The sweeper stops for the whole site if no heartbeat comes from here.
            log.exception("A lapsed socket could not be closed.")
        await asyncio.sleep(presence.RENEW_EVERY.total_seconds())
