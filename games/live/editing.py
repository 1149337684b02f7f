"""The one write path: lock the room, change it, set its deadline, commit, and only then tell everyone."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from celery import current_app
from django.db import OperationalError, transaction
from django.utils import timezone
from kombu.exceptions import OperationalError as BrokerError
from redis import RedisError

from courtpiece_site.core.circuit import RedisUnavailable, redis_circuit
from courtpiece_site.core.database import lock_was_refused
from courtpiece_site.refusals import Busy
from games.models import Room

from .errors import RoomGone as RoomGone
from .errors import Stale as Stale
from .prepared import read
from .publishing import publish
from .registry import next_timer
from .signals import table_changed
from .table import LOCKED_ROOM, Table

log = logging.getLogger(__name__)

_COLUMNS = [field.attname for field in Room._meta.concrete_fields]


@contextmanager
def editing(room_id: int, unchanged_since: Table | None = None, *, wait: bool = True) -> Iterator[Table]:
    """The table, under its room's lock. An exception inside changes nothing.

    Given a table read earlier without the lock, yields that one, or raises `Stale` if it is out of date.
    Raises `Busy` if the lock is held for too long, or without `wait`, if it is held at all.
    """
    with _transaction():
        table = _lock_again(unchanged_since) if unchanged_since else Table.find(room_id, lock=True, wait=wait)
        if table is None:
            raise RoomGone
        table.now = timezone.now()
        before, timer_before = _columns(table.room), _next_step(table)
        yield table

        table_changed.send(Table, table=table)
        room, timer = table.room, next_timer(table)
        room.version += 1
        room.changed_at = table.now
        room.set_aside_at, room.set_aside_for = None, ""
        # A worker that already has this step in hand must not be joined by another with every line of chat.
        new_step = _next_step(table) != timer_before
        room.due_at = timer.at if timer else None
        changed = [name for name, value in _columns(room).items() if value != before[name]]
        room.leased_until = None
        table.save_later(room, [*changed, *(["leased_until"] if new_step else [])])
        table.save_now()
        transaction.on_commit(lambda: publish(table), robust=True)
        if timer and new_step and (timer.at <= table.now or timer.prompt):
            transaction.on_commit(partial(call_worker, room_id, (timer.at - table.now).total_seconds()))


@contextmanager
def _transaction() -> Iterator[None]:
    try:
        with transaction.atomic():
            yield
    except OperationalError as error:
        if lock_was_refused(error):
            raise Busy from error
        raise


def _next_step(table: Table) -> object:
    timer = next_timer(table)
    return timer and (timer.name, timer.at, table.position)


def _lock_again(table: Table) -> Table | None:
    (rooms,) = read(table.room.pk, LOCKED_ROOM)
    if rooms and rooms[0].version != table.room.version:
        raise Stale
    return table if rooms else None


def call_worker(room_id: int, after: float = 0) -> None:
    """The fast path to a room's next timer. If this task is lost, the sweeper sends another."""
    send_task("games.attend", room_id, after)


def send_task(name: str, argument: int | str, after: float = 0) -> None:
    try:
        with redis_circuit.guard(BrokerError, RedisError):
            current_app.send_task(name, [argument], countdown=after if after > 0 else None, ignore_result=True)
    except RedisUnavailable as error:
        log.warning("A task was left to the sweeper: %s", error)


def _columns(room: Room) -> dict[str, object]:
    return {name: getattr(room, name) for name in _COLUMNS}
