"""Broadcasting to sockets from any thread. Pages recover from a lost event by themselves."""

import asyncio
import logging
import threading
from functools import cache
from typing import Any

from channels.layers import InMemoryChannelLayer, get_channel_layer
from redis import RedisError

from .circuit import TIMEOUT, RedisUnavailable, redis_circuit

log = logging.getLogger(__name__)


class LocalLayer(InMemoryChannelLayer):
    """The layer of a single process. It is not thread-safe, so it notes the loop on which it must be used."""

    loop: asyncio.AbstractEventLoop | None = None

    async def group_add(self, group: str, channel: str) -> None:
        self.loop = asyncio.get_running_loop()
        await super().group_add(group, channel)


def broadcast(group: str, event: dict[str, Any]) -> None:
    layer: Any = get_channel_layer()
    if isinstance(layer, LocalLayer):
        if layer.loop:
            asyncio.run_coroutine_threadsafe(layer.group_send(group, event), layer.loop)
        return
    try:
        with redis_circuit.guard(RedisError, TimeoutError):
            sending = asyncio.wait_for(layer.group_send(group, event), TIMEOUT)
            asyncio.run_coroutine_threadsafe(sending, _sending_loop()).result()
    except RedisUnavailable as error:
        log.warning("A broadcast was lost: %s", error)


@cache
def _sending_loop() -> asyncio.AbstractEventLoop:
    """Not Daphne's: when that is crowded, moves would be stored faster than they were announced."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="broadcasts", daemon=True).start()
    return loop
