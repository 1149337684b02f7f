"""Using the database from the event loop."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from channels.db import DatabaseSyncToAsync

P = ParamSpec("P")
T = TypeVar("T")

BACKLOG = 24
"""This many jobs are about a quarter of a second's work."""


class DatabaseThreads:
    """`database_sync_to_async` on threads of its own. By default it has one a process, which one slow query stalls."""

    def __init__(self, name: str, threads: int) -> None:
        self._executor = ThreadPoolExecutor(threads, name)
        self.jobs = 0

    @property
    def is_behind(self) -> bool:
        return self.jobs >= BACKLOG

    async def run(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        self.jobs += 1
        try:
            return await DatabaseSyncToAsync(function, thread_sensitive=False, executor=self._executor)(*args, **kwargs)
        finally:
            self.jobs -= 1
