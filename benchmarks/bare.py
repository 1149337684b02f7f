"""The stack's limit: a Channels broadcast of a move-sized message to four sockets, with no game behind it.

It has the site's own tuning and base consumer, so that the ratio between the two is the cost of the game alone.
"""

import json
from typing import Any

import django

from courtpiece_site.core.consumers import SiteConsumer
from courtpiece_site.serving.tuning import tune

django.setup()
tune()
TABLE = (
    '<i data-match="bare" data-seq="{}" data-phase="playing" data-mine></i>'
    '<div id="hand" hx-swap-oob="morph"><button name="action" value="AS">' + "x" * 1000
)


class Bare(SiteConsumer):
    async def connect(self) -> None:
        self.groups = [self.scope["path"].split("/")[-2]]
        await self.channel_layer.group_add(self.groups[0], self.channel_name)
        await self.accept()
        await self.send(TABLE.format(0))

    async def receive(self, text_data: str = "", bytes_data: bytes | None = None) -> None:
        event = {"type": "table", "html": TABLE.format(json.loads(text_data)["seq"] + 1)}
        await self.channel_layer.group_send(self.groups[0], event)

    async def table(self, event: dict[str, Any]) -> None:
        await self.send(event["html"])


application = Bare.as_asgi()
