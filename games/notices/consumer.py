"""The socket of every page but a table. It says which notices the page should show, and that its user is about."""

import asyncio
from collections import Counter
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qs

from autobahn.exception import Disconnected
from django.db import Error as DatabaseError
from django.dispatch import Signal

from accounts.models import User
from accounts.sessions import user_group, user_id_of_socket
from courtpiece_site.core.consumers import SiteConsumer
from courtpiece_site.core.threads import DatabaseThreads
from courtpiece_site.core.zones import known_zone

from . import whereabouts
from .news import KINDS
from .sending import news_group
from .showing import unseen_by

STAY_CLOSED, TRY_AGAIN = 4003, 4012
PAGES_A_USER = 10

page_opened = Signal()
"""With `user_id`, and the time `zone` of their browser."""

# A crowd of pages must hold up neither play nor those who are arriving at a table.
for_pages = DatabaseThreads("pages", 1)


class OpenPages:
    """Counts this process's sockets by user, and renews the presence of them all in one statement."""

    def __init__(self) -> None:
        self.by_user: Counter[int] = Counter()
        self._task: asyncio.Task[None] | None = None

    def add(self, user_id: int) -> None:
        self.by_user[user_id] += 1
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._renew())

    def remove(self, user_id: int) -> None:
        self.by_user[user_id] -= 1
        if not self.by_user[user_id]:
            del self.by_user[user_id]

    async def _renew(self) -> None:
        while self.by_user:
            await asyncio.sleep(whereabouts.RENEW_EVERY.total_seconds())
            with suppress(DatabaseError):
                await for_pages.run(whereabouts.renew, list(self.by_user))


open_pages = OpenPages()


class PageConsumer(SiteConsumer):
    """It sends the ids of notices, and a page that shows other ones fetches them. It takes no commands.

    Before those it sends the link of a notice that takes its reader somewhere, so that a crowd need not fetch them.
    """

    user_id = 0

    async def connect(self) -> None:
        await self.accept()
        if for_pages.is_behind:
            await self.close(TRY_AGAIN)
            return
        user_id = await user_id_of_socket(self.scope)
        zone = parse_qs(self.scope["query_string"].decode("latin-1")).get("zone", [""])[0]
        if open_pages.by_user[user_id] >= PAGES_A_USER or not await for_pages.run(_arrive, user_id, zone):
            await self.close(STAY_CLOSED)
            return
        self.user_id = user_id
        open_pages.add(user_id)
        await self.join(news_group(user_id))
        await self.join(user_group(user_id))
        await self.news_changed({})

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            if self.user_id:
                open_pages.remove(self.user_id)

    async def dispatch(self, message: dict[str, Any]) -> None:
        with suppress(Disconnected):
            try:
                await super().dispatch(message)
            except DatabaseError:
                await self.close(TRY_AGAIN)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        await self.close(STAY_CLOSED)

    async def news_changed(self, event: dict[str, Any]) -> None:
        notices = await for_pages.run(lambda: list(unseen_by(self.user_id).values_list("pk", "event", "link")))
        for _pk, kind, link in notices:
            if KINDS[kind].takes_there:
                await self.send(f"go {link}")
        await self.send(" ".join(("notices", *(str(pk) for pk, _kind, _link in notices))))

    async def user_signed_out(self, event: dict[str, Any]) -> None:
        if event["only"] in (None, self.scope["session"].session_key):
            await self.close(TRY_AGAIN)


def _arrive(user_id: int, zone: str) -> bool:
    user = User.objects.filter(pk=user_id).only("banned_until", "hides_presence").first()
    if user is None or user.is_banned:
        return False
    if not user.hides_presence:
        whereabouts.arrive(user_id)
    if zone := known_zone(zone):
        page_opened.send(User, user_id=user_id, zone=zone)
    return True
