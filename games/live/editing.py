"""The one write path: lock the room, change it, set its deadline, commit, and only then tell everyone."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from celery import current_app
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from kombu.exceptions import OperationalError

from courtpiece_site.refusals import Refused
from games.models import Room

from .prepared import Prepared
from .publishing import publish
from .registry import next_timer
from .signals import table_changed
from .table import Table

log = logging.getLogger(__name__)
_locked_room = Prepared(lambda: Room.objects.select_for_update(no_key=True).filter(pk=1))


class Stale(Refused):
    """Meant for a position that has passed. The sender needs no notice, only the current table."""


class RoomGone(Refused):
    status = 404

    def __init__(self) -> None:
        super().__init__(_("That room has been closed."))


@contextmanager
def editing(room_id: int, unchanged_since: Table | None = None) -> Iterator[Table]:
    """The table, under its room's lock. An exception inside changes nothing.

    Given a table read earlier without the lock, yields that one, or raises `Stale` if it is out of date.
    """
    with transaction.atomic():
        # Nothing is joined here: after waiting for a lock, PostgreSQL rereads only the locked row.
        room = next(iter(_locked_room(room_id)), None)
        if room is None:
            raise RoomGone
        if unchanged_since and unchanged_since.room.version != room.version:
            raise Stale
        table = unchanged_since or Table.load(room)
        table.now = timezone.now()
        before = _columns(table.room)
        yield table

        table_changed.send(Table, table=table)
        room, timer = table.room, next_timer(table)
        room.version += 1
        room.changed_at = table.now
        room.due_at, room.leased_until = timer.at if timer else None, None
        changed = [name for name, value in _columns(room).items() if value != before[name]]
        room.save(update_fields={*changed, "leased_until"})
        transaction.on_commit(lambda: publish(table), robust=True)
        if timer and (timer.at <= table.now or (timer.prompt and "due_at" in changed)):
            transaction.on_commit(partial(call_worker, room_id, (timer.at - table.now).total_seconds()))


def call_worker(room_id: int, after: float = 0) -> None:
    """The fast path to a room's next timer. If this task is lost, the sweeper sends another."""
    send_task("games.attend", room_id, after)


def send_task(name: str, argument: int | str, after: float = 0) -> None:
    try:
        current_app.send_task(name, [argument], countdown=after if after > 0 else None, ignore_result=True)
    except OperationalError as error:
        log.warning("A task was left to the sweeper: %s", error)


def _columns(room: Room) -> dict[str, object]:
    return {field.attname: getattr(room, field.attname) for field in Room._meta.concrete_fields}
