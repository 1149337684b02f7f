"""One task in each web process, which renews the leases of all its sockets in one statement."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from math import inf

from django.db import Error

from . import presence
from .threads import for_leases

log = logging.getLogger(__name__)

STALL = 2 * presence.RENEW_EVERY.total_seconds()
AFTERMATH = 10
"""Seconds after a stall in which sockets are still closing because of it."""


class LeaseRenewer:
    def __init__(self) -> None:
        self.sockets: dict[str, Callable[[], Awaitable[None]]] = {}
        """By channel name, what to call if a socket's lease turns out to have lapsed."""
        self._task: asyncio.Task[None] | None = None
        self._renewed_at = self._stalled_at = -inf

    def start(self) -> None:
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._run())

    def has_stalled(self) -> bool:
        """Whether this process, or its database, has just been unable to serve its sockets."""
        now = time.monotonic()
        return now - self._renewed_at > STALL or now - self._stalled_at < AFTERMATH

    async def _run(self) -> None:
        while True:
            try:
                await self._renew()
            except Error as error:
                log.warning("Leases were not renewed: %s", error)
            except Exception:
                # The sweeper stops for the whole site if no heartbeat comes from here.
                log.exception("A lapsed socket could not be closed.")
            await asyncio.sleep(presence.RENEW_EVERY.total_seconds())

    async def _renew(self) -> None:
        lapsed = await for_leases.run(presence.renew, list(self.sockets))
        now = time.monotonic()
        if STALL < now - self._renewed_at < inf:
            self._stalled_at = now
        self._renewed_at = now
        for channel in lapsed:
            if reconnect := self.sockets.pop(channel, None):
                await reconnect()


renewer = LeaseRenewer()
