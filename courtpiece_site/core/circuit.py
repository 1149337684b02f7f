"""Leaving a frozen Redis alone for a moment, so that each caller does not wait out the same timeout."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

TIMEOUT = 1
"""Seconds for which anything waits on Redis."""
PAUSE = 2


class RedisUnavailable(Exception):
    pass


class Circuit:
    def __init__(self) -> None:
        self._next_try: float | None = None

    @contextmanager
    def guard(self, *failures: type[Exception]) -> Iterator[None]:
        """Raises `RedisUnavailable` in place of `failures`, and at once if Redis has just timed out."""
        began = time.monotonic()
        if self._next_try is not None:
            if began < self._next_try:
                raise RedisUnavailable("Redis is not answering")
            # One caller finds out whether it is back, and the others go on without it.
            self._next_try = began + PAUSE
        try:
            yield
        except failures as error:
            # A refused connection costs no time, so it may be tried again at once.
            timed_out = time.monotonic() - began > TIMEOUT / 2
            self._next_try = time.monotonic() + PAUSE if timed_out else None
            raise RedisUnavailable(str(error)) from error
        self._next_try = None


redis_circuit = Circuit()
