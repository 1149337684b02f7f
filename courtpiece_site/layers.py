"""The channel layers, each with a way to broadcast from any thread. Pages recover from a lost event by themselves."""

import asyncio
import logging
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from typing import Any

from channels.layers import InMemoryChannelLayer, get_channel_layer
from channels_redis.pubsub import RedisPubSubChannelLayer
from redis import ConnectionError as RedisConnectionError
from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

from .core.circuit import TIMEOUT, RedisUnavailable, redis_circuit

log = logging.getLogger(__name__)


def broadcast(group: str, event: dict[str, Any]) -> None:
    layer: Any = get_channel_layer()
    layer.broadcast(group, event)


class LocalLayer(InMemoryChannelLayer):
    """The layer of a single process. It is not thread-safe, so threads hand their events to its loop."""

    _loop: asyncio.AbstractEventLoop | None = None

    async def group_add(self, group: str, channel: str) -> None:
        self._loop = asyncio.get_running_loop()
        await super().group_add(group, channel)

    def broadcast(self, group: str, event: dict[str, Any]) -> None:
        if self._loop:
            asyncio.run_coroutine_threadsafe(self.group_send(group, event), self._loop)

    async def forget(self, channel: str, groups: Iterable[str]) -> None:
        for group in groups:
            await self.group_discard(group, channel)
        self.channels.pop(channel, None)

    def _clean_expired(self) -> None:
        """Consumers leave their own groups, so skip the walk over every channel on each message."""


class RedisLayer(RedisPubSubChannelLayer):  # type: ignore[misc]
    """Publishes on the caller's thread.

    `group_send` takes several turns of the event loop for each event, one event at a time. On a crowded
    server moves would be stored faster than they were announced, and every page would then ask for its table.
    """

    def __init__(self, url: str, prefix: str) -> None:
        super().__init__(hosts=[url], prefix=prefix)
        self._prefix = prefix
        # The one retry replaces a connection that Redis has dropped.
        retry = Retry(NoBackoff(), 1, supported_errors=(RedisConnectionError,))
        self._redis = Redis.from_url(url, socket_connect_timeout=TIMEOUT, socket_timeout=TIMEOUT, retry=retry)
        # A room's sockets in this process share one copy of each event, which none of them may change.
        self.deserialize = lru_cache(16)(super().deserialize)

    def broadcast(self, group: str, event: dict[str, Any]) -> None:
        try:
            with redis_circuit.guard(RedisError):
                self._redis.publish(f"{self._prefix}__group__{group}", self.serialize(event))
        except RedisUnavailable as error:
            log.warning("A broadcast was lost: %s", error)

    async def forget(self, channel: str, groups: Iterable[str]) -> None:
        """channels_redis frees a channel by itself only if its consumer ends with no event waiting."""
        self.channels.pop(channel, None)
        for group in groups:
            with suppress(RedisError):
                await self.group_discard(group, channel)
        with suppress(RedisError):
            await self._get_shard(channel).unsubscribe(channel)
