"""One task in each web process, which renews the leases of all its sockets in one statement."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from math import inf

from django.db import Error

from courtpiece_site.sockets import Lane

from . import presence

log = logging.getLogger(__name__)

sockets: dict[str, Callable[[], Awaitable[None]]] = {}
"""By channel name, what to call if a socket's lease turns out to have lapsed."""
# Behind a backlog of moves the leases would lapse, and every socket would reconnect at the worst moment.
_own_thread = Lane("leases", 1)
_task: asyncio.Task[None] | None = None
_renewed_at = _stalled_at = -inf
STALL = 2 * presence.RENEW_EVERY.total_seconds()
AFTERMATH = 10
"""Seconds after a stall in which sockets are still closing because of it."""


def has_stalled() -> bool:
    """Whether this process, or its database, has just been unable to serve its sockets."""
    now = time.monotonic()
    return now - _renewed_at > STALL or now - _stalled_at < AFTERMATH


def _note_renewal() -> None:
    global _renewed_at, _stalled_at
    now = time.monotonic()
    if STALL < now - _renewed_at < inf:
        _stalled_at = now
    _renewed_at = now


def start() -> None:
    global _task
    if _task is None or _task.done():
        _task = asyncio.create_task(_keep())


async def _keep() -> None:
    while True:
        try:
            lapsed = await _own_thread(presence.renew, list(sockets))
            _note_renewal()
            for channel in lapsed:
                if reconnect := sockets.pop(channel, None):
                    await reconnect()
        except Error as error:
            log.warning("Leases were not renewed: %s", error)
        except Exception:
            # The sweeper stops for the whole site if no heartbeat comes from here.
            log.exception("A lapsed socket could not be closed.")
        await asyncio.sleep(presence.RENEW_EVERY.total_seconds())
