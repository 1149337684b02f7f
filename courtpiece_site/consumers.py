"""A Channels consumer with less to do for each message."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.layers import get_channel_layer


class LeanConsumer(AsyncWebsocketConsumer):
    """Handles one message at a time, as Channels does, but without a new task and a trip to a thread for each."""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        layer: Any = get_channel_layer(self.channel_layer_alias)
        self.scope, self.base_send, self.channel_layer = scope, send, layer
        self.channel_name = await layer.new_channel()
        turn = asyncio.Lock()

        async def listen(source: Callable[[], Awaitable[Any]]) -> None:
            while True:
                message = await source()
                await turn.acquire()
                # After an error the turn is never given up, so nothing more is handled.
                await self.dispatch(message)
                turn.release()

        listeners = [asyncio.create_task(listen(each)) for each in (receive, lambda: layer.receive(self.channel_name))]
        try:
            await asyncio.gather(*listeners)
        except StopConsumer:
            pass
        finally:
            for listener in listeners:
                listener.cancel()

    async def dispatch(self, message: dict[str, Any]) -> None:
        await getattr(self, get_handler_name(message))(message)
