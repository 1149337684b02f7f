"""The socket of a table's page. It remembers a user and what it has sent them, and never a seat."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from itertools import count
from typing import Any, TypeVar
from urllib.parse import parse_qsl

from autobahn.exception import Disconnected
from django.conf import settings
from django.db import Error as DatabaseError
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.sessions import browser_of, user_group, user_id_of_socket
from courtpiece_site.core.admission import AdmissionQueue
from courtpiece_site.core.consumers import SiteConsumer
from courtpiece_site.core.refusals import Busy, Refused, TooFast
from games.display.drawing import draw
from games.models import Room

from . import presence, sql
from .commands import SYNC, read_message, run_command
from .errors import RoomGone, Stale
from .leases import renewer
from .publishing import draw_for, room_group
from .table import Table
from .threads import for_arrivals, for_play

log = logging.getLogger(__name__)

# Daphne can close only with 1000, or with 3000 to 4999.
RECONNECT = 4012
RELOAD = 4003
"""This user may not see the table any more; loading its page again tells them why."""
TOO_MANY = 4008
NOTHING_NEW = "<!---->"
WAIT = "<!--wait-->"
MESSAGES_A_SECOND, MESSAGES_AT_ONCE = 30, 100

# Daphne buffers without limit for a socket that is not read, and does not say so. A page just reconnects.
MOST_SENT, MOST_SENT_IN_REPLY = 8_000_000, 500_000
LONGEST_WAIT_FOR_A_LOCK = 10

Drawn = tuple[int, dict[str, str]]
T = TypeVar("T")

admission = AdmissionQueue(is_busy=lambda: for_play.is_behind)


async def until_free(attempt: Callable[[bool], Awaitable[T]]) -> T:
    """Try again while the room is locked. The waiting is done here, so that no thread is kept from other tables."""
    deadline = time.monotonic() + LONGEST_WAIT_FOR_A_LOCK
    for tries in count():
        try:
            return await attempt(tries > 0)
        except Busy:
            if time.monotonic() > deadline:
                raise
        await asyncio.sleep(min(0.005 * 2**tries, 0.25))
    raise AssertionError


class TableConsumer(SiteConsumer):
    room_id: int | None = None
    excused = False
    total_sent = sent_in_reply = 0

    async def connect(self) -> None:
        if admission.is_full:
            await self.close()
            return
        self.query = dict(parse_qsl(self.scope["query_string"].decode("latin-1")))
        asked = self.query.get("lang", "")
        self.language = asked if asked in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE
        self.version = -1
        self.sent: dict[str, str] = {}
        self.allowance, self.allowance_at = float(MESSAGES_AT_ONCE), time.monotonic()
        await self.accept()
        async with admission.turn(remind=lambda: self.send(WAIT)):
            await self._enter()

    async def _enter(self) -> None:
        self.user_id: int = await user_id_of_socket(self.scope)
        rooms = Room.objects.filter(code=self.scope["url_route"]["kwargs"]["code"].upper())
        room_id = await for_arrivals.run(rooms.filter(members__user=self.user_id).values_list("pk", flat=True).first)
        # A page from before an upgrade has old scripts.
        if room_id is None or self.query.get("static", settings.STATIC_URL) != settings.STATIC_URL:
            await self.close(RELOAD)
            return
        # Subscribe before reading, so that no change can fall between the two.
        await self.join(room_group(room_id))
        await self.join(user_group(self.user_id))
        try:
            drawn = await until_free(lambda _again: for_arrivals.run(self._arrive, room_id))
        except Busy:
            await self.close(RECONNECT)
        except TooFast as refusal:
            await self._notify(str(refusal))
            await self.close(TOO_MANY)
        except Refused:
            await self.close(RELOAD)
        else:
            self.room_id = room_id
            renewer.sockets[self.channel_name] = lambda: self._shut(RECONNECT)
            await self._show(drawn)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            # However the consumer ends, its lease must be allowed to lapse.
            renewer.sockets.pop(getattr(self, "channel_name", ""), None)

    async def dispatch(self, message: dict[str, Any]) -> None:
        try:
            await super().dispatch(message)
        except Disconnected:
            pass  # Daphne raises this for a socket that is closing. Its disconnect message follows.
        except DatabaseError as error:
            log.warning("A socket was closed because the database failed: %s", error)
            self.excused = True
            await self._shut(RECONNECT)

    async def disconnect(self, code: int) -> None:
        if renewer.sockets.pop(self.channel_name, None):
            excused = self.excused or renewer.has_stalled()
            # Failing this, the lease lapses.
            with suppress(DatabaseError, Busy):
                await until_free(
                    lambda _again: for_arrivals.run(presence.depart, self.channel_name, excused=excused, wait=False)
                )

    async def _send(self, text: str) -> None:
        self.total_sent += len(text)
        await self.send(text)
        if self.room_id and (self.total_sent > MOST_SENT or self.sent_in_reply > MOST_SENT_IN_REPLY):
            await self._shut(RECONNECT)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.room_id is not None:
            before = self.total_sent
            await self._answer(self.room_id, text_data)
            self.sent_in_reply += self.total_sent - before

    async def _answer(self, room_id: int, text_data: str | None) -> None:
        try:
            with translation.override(self.language):
                self._spend_allowance()
                name, command = read_message(self.user_id, text_data)
        except Refused as refusal:
            await self._notify(str(refusal))
            return
        if name == SYNC:
            # A backlog makes every page quiet, and reading for them all would only lengthen it.
            await (self._send(NOTHING_NEW) if for_play.is_behind else self._catch_up(answer=True))
            return
        try:
            run = translation.override(self.language)(run_command)
            await until_free(lambda again: for_play.run(run, room_id, name, command, wait=False, again=again))
        except Refused as refusal:
            if not isinstance(refusal, Stale):
                await self._notify(str(refusal))
            self.version, self.sent = -1, {}
            await self._catch_up()

    async def table_changed(self, event: dict[str, Any]) -> None:
        if self.room_id is None or event["version"] <= self.version:
            return
        parts = event["parts"].get(str(self.user_id))
        if parts is None or event["version"] > self.version + 1:
            await self._catch_up()
        else:
            await self._show((event["version"], parts))

    async def user_signed_out(self, event: dict[str, Any]) -> None:
        if event["only"] in (None, self.scope["session"].session_key):
            await self._shut(RELOAD)

    def _arrive(self, room_id: int) -> Drawn:
        with translation.override(self.language):
            table = presence.arrive(
                room_id,
                self.user_id,
                self.channel_name,
                self.language,
                wait=False,
                browser=browser_of(self.scope["session"]),
                salts={self.query.get("match", ""): self.query.get("salt", "")},
            )
        return table.room.version, draw_for(table, table.members[self.user_id])

    def _read(self, room_id: int) -> Drawn | None:
        """The table if it has changed, and no parts if it has not; None if it is closed to this user."""
        room = sql.read_room(room_id)
        if room and room.version == self.version:
            return self.version, {}
        with suppress(RoomGone):
            if room and (table := Table.load(room)).admits(self.user_id):
                return table.room.version, draw_for(table, table.members[self.user_id])
        return None

    async def _catch_up(self, *, answer: bool = False) -> None:
        drawn = await for_play.run(self._read, self.room_id) if self.room_id else None
        if drawn is None:
            await self._shut(RELOAD)
        elif not await self._show(drawn) and answer:
            await self._send(NOTHING_NEW)

    async def _show(self, drawn: Drawn) -> bool:
        """Send the parts that differ from what the page has. Returns whether any did."""
        self.version, parts = drawn
        changed = {name: html for name, html in parts.items() if self.sent.get(name) != html}
        self.sent |= changed
        if changed:
            await self._send(fragments(changed))
        return bool(changed)

    async def _notify(self, text: str) -> None:
        await self._send(fragments({"notice": draw("live/notice.html", text=text)}))

    async def _shut(self, code: int) -> None:
        # Ignore messages that arrive after closing.
        self.room_id = None
        await self.close(code)

    def _spend_allowance(self) -> None:
        now = time.monotonic()
        self.allowance = min(MESSAGES_AT_ONCE, self.allowance + (now - self.allowance_at) * MESSAGES_A_SECOND)
        self.allowance_at = now
        if self.allowance < 1:
            raise TooFast(_("Too many taps at once. Wait a moment."))
        self.allowance -= 1


def fragments(parts: dict[str, str]) -> str:
    return "".join(f'<div id="{name}" hx-swap-oob="morph">{html}</div>' for name, html in parts.items())
