"""Plumbing between sockets, which live on the event loop, and the database, which lives on threads."""

import asyncio
import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, ParamSpec, TypeVar

from channels.layers import InMemoryChannelLayer, get_channel_layer
from django.db import close_old_connections

log = logging.getLogger(__name__)
P = ParamSpec("P")
T = TypeVar("T")

_loop: asyncio.AbstractEventLoop | None = None
_loop_lock = threading.Lock()


class Lane:
    """Threads on which to use the database off the event loop. Work in one lane never queues behind another's."""

    def __init__(self, name: str, threads: int) -> None:
        self._threads = ThreadPoolExecutor(threads, name)

    async def __call__(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        def run() -> T:
            try:
                return function(*args, **kwargs)
            finally:
                close_old_connections()

        return await asyncio.get_running_loop().run_in_executor(self._threads, run)


# Channels' own helper has one thread a process, so one locked row would stall every table.
in_thread = Lane("tables", 3)
# A crowd arriving must not hold up those who are playing.
at_the_door = Lane("arrivals", 1)


def use_loop(loop: asyncio.AbstractEventLoop) -> None:
    """Broadcast on the loop that this process's sockets are on."""
    global _loop
    _loop = loop


def broadcast(group: str, event: dict[str, Any]) -> None:
    """Send to a group from any thread, without waiting. Pages recover from a lost event by themselves."""
    layer = get_channel_layer()
    assert layer is not None
    sending = asyncio.run_coroutine_threadsafe(layer.group_send(group, event), _broadcast_loop())
    sending.add_done_callback(_log_failure)


def _broadcast_loop() -> asyncio.AbstractEventLoop:
    # A worker gets one lasting loop, since each new loop would open a new Redis connection.
    global _loop
    with _loop_lock:
        if _loop is None:
            _loop = asyncio.new_event_loop()
            threading.Thread(target=_loop.run_forever, name="broadcast", daemon=True).start()
        return _loop


def _log_failure(sending: Future[None]) -> None:
    if not sending.cancelled() and (error := sending.exception()):
        log.warning("A broadcast was lost: %s", error)


class LocalLayer(InMemoryChannelLayer):
    """The layer of a single process. It is not thread-safe: threads go through `broadcast`."""

    def _clean_expired(self) -> None:
        """Consumers leave their own groups, so skip the walk over every channel on each message."""
