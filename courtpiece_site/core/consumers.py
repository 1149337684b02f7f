"""The base of our Channels consumers."""

import asyncio
from contextlib import suppress
from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from redis import RedisError

# The event loop keeps only a weak reference to a task.
_clean_ups: set[asyncio.Task[None]] = set()


class SiteConsumer(AsyncWebsocketConsumer):
    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            if hasattr(self, "channel_name"):
                # In a task of its own, since Daphne cancels a consumer again each second until it ends.
                _clean_ups.add(task := asyncio.create_task(self._leave_the_layer()))
                task.add_done_callback(_clean_ups.discard)

    async def dispatch(self, message: dict[str, Any]) -> None:
        """Channels would first visit its one database thread. We use other threads, which need no such visit."""
        await getattr(self, message["type"].replace(".", "_"))(message)

    async def _leave_the_layer(self) -> None:
        """A layer frees a channel only when a wait for its next event is cancelled, so read on until one is."""
        for group in self.groups:
            with suppress(RedisError):
                await self.channel_layer.group_discard(group, self.channel_name)
        with suppress(TimeoutError, RedisError):
            while True:
                await asyncio.wait_for(self.channel_layer.receive(self.channel_name), 1)
