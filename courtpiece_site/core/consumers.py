"""The base of our Channels consumers, and a way to reach those in this process without the channel layer."""

import asyncio
import secrets
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from redis import RedisError

PROCESS = secrets.token_hex(8)
"""Tells this process from every other."""

_groups: dict[str, dict[str, "SiteConsumer"]] = {}
"""The consumers in this process, by group and then by channel."""
# The event loop keeps only a weak reference to a task.
_tasks: set[asyncio.Task[None]] = set()


def channels_here(group: str) -> set[str]:
    return set(_groups.get(group, ()))


def send_here(group: str, event: dict[str, Any]) -> None:
    """To the group's consumers in this process, from any thread. They share the event, and must not change it."""
    consumers = list(_groups.get(group, {}).values())

    def deliver() -> None:
        for consumer in consumers:
            _start(consumer.dispatch(event))

    if consumers:
        consumers[0].loop.call_soon_threadsafe(deliver)


def _start(work: Coroutine[Any, Any, None]) -> None:
    _tasks.add(task := asyncio.create_task(work))
    task.add_done_callback(_tasks.discard)


class SiteConsumer(AsyncWebsocketConsumer):
    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.loop, self._one_at_a_time, self._ended = asyncio.get_running_loop(), asyncio.Lock(), False
        # Daphne cancels a consumer again each second until it ends, which would cut its tidying short.
        serving = asyncio.create_task(super().__call__(scope, receive, send))
        try:
            await asyncio.shield(serving)
        finally:
            self._ended = True
            serving.cancel()
            if hasattr(self, "channel_name"):
                _start(self._leave_the_layer(serving))

    async def join(self, group: str) -> None:
        self.groups = [*self.groups, group]
        _groups.setdefault(group, {})[self.channel_name] = self
        await self.channel_layer.group_add(group, self.channel_name)

    async def dispatch(self, message: dict[str, Any]) -> None:
        """Channels would first visit its one database thread. We use other threads, which need no such visit."""
        async with self._one_at_a_time:
            if not self._ended:
                await getattr(self, message["type"].replace(".", "_"))(message)

    async def _leave_the_layer(self, serving: asyncio.Task[None]) -> None:
        """A layer frees a channel only when a wait for its next event is cancelled, so read on until one is."""
        await asyncio.wait([serving])
        for group in self.groups:
            _groups.get(group, {}).pop(self.channel_name, None)
            if not _groups.get(group):
                _groups.pop(group, None)
            with suppress(RedisError):
                await self.channel_layer.group_discard(group, self.channel_name)
        with suppress(TimeoutError, RedisError):
            while True:
                await asyncio.wait_for(self.channel_layer.receive(self.channel_name), 1)
