"""Plumbing between sockets, which live on the event loop, and the database, which lives on threads."""

import asyncio
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from django.db import close_old_connections, connection

P = ParamSpec("P")
T = TypeVar("T")

BACKLOG = 24
"""This many jobs are about a quarter of a second's work."""
TRUSTED_FOR = 1
"""Seconds since its last use for which a thread's connection is not checked again, as a check is a trip of its own."""


class Lane:
    """Threads on which to use the database off the event loop. Work in one lane never queues behind another's."""

    def __init__(self, name: str, threads: int) -> None:
        self._threads = ThreadPoolExecutor(threads, name)
        self._jobs = 0
        self._last_use = threading.local()

    @property
    def is_behind(self) -> bool:
        return self._jobs >= BACKLOG

    async def __call__(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        def run() -> T:
            if time.monotonic() > getattr(self._last_use, "at", 0) + TRUSTED_FOR or connection.errors_occurred:
                close_old_connections()
            self._last_use.at = time.monotonic()
            return function(*args, **kwargs)

        self._jobs += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._threads, run)
        finally:
            self._jobs -= 1


# Channels' own helper has one thread a process, so one locked row would stall every table.
in_thread = Lane("tables", 3)
# A crowd arriving must not hold up those who are playing.
at_the_door = Lane("arrivals", 1)
