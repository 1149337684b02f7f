"""Using the database from the event loop."""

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
"""Seconds since its last use for which a thread's connection is not checked again."""


class DatabaseThreads:
    """Like `database_sync_to_async` with an executor, but a busy thread keeps its connection between jobs.

    Handing it back to the pool, and having it checked on its way out again, costs a tenth of a move.
    """

    def __init__(self, name: str, threads: int) -> None:
        self._executor, self._last_use = ThreadPoolExecutor(threads, name), threading.local()
        self._jobs = 0

    @property
    def is_behind(self) -> bool:
        return self._jobs >= BACKLOG

    async def run(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        def job() -> T:
            if time.monotonic() > getattr(self._last_use, "at", 0) + TRUSTED_FOR or connection.errors_occurred:
                close_old_connections()
            self._last_use.at = time.monotonic()
            return function(*args, **kwargs)

        self._jobs += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._executor, job)
        finally:
            self._jobs -= 1
