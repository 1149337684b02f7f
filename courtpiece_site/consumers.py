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

        async def from_the_socket() -> Any:
            # A message that is refused awaits nothing, so without this a flood would hold up every other socket.
            await asyncio.sleep(0)
            return await receive()

        sources = (from_the_socket, lambda: layer.receive(self.channel_name))
        listeners = [asyncio.create_task(listen(source)) for source in sources]
        try:
            ended, _listening = await asyncio.wait(listeners, return_when=asyncio.FIRST_COMPLETED)
            await ended.pop()
        except StopConsumer:
            pass
        finally:
            for listener in listeners:
                listener.cancel()
            # Daphne cancels a consumer again each second until it ends.
            await asyncio.shield(layer.forget(self.channel_name, self.groups))

    async def dispatch(self, message: dict[str, Any]) -> None:
        await getattr(self, get_handler_name(message))(message)
