"""The one write path: lock the room, change it, set its deadline, commit, and only then tell everyone."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import partial

from django.db import transaction
from django.utils import timezone

from courtpiece_site.core.database import all_or_nothing
from courtpiece_site.core.refusals import Busy
from games.models import Room

from . import recent_tables, sql
from .edit import Change, Edit
from .errors import RoomGone as RoomGone
from .errors import Stale as Stale
from .publishing import publish
from .registry import Timer, next_timer
from .table import Table
from .workers import call_worker, send_task


@contextmanager
def editing(
    room_id: int, unchanged_since: Table | None = None, *, wait: bool = True, reuse: bool = False
) -> Iterator[Table]:
    """The table, under its room's lock. Assign to its rows to change them. An exception inside changes nothing.

    Given a table read earlier without the lock, yields that one, or raises `Stale` if it is out of date.
    Raises `Busy` if the lock is held for too long, or without `wait`, if it is held at all.

    With `reuse` it is `editing_rows_only`.
    """
    with all_or_nothing():
        room = (reuse and recent_tables.lock_kept_room(room_id)) or _lock(room_id, wait)
        if unchanged_since and unchanged_since.room.version != room.version:
            raise Stale
        table = unchanged_since or (recent_tables.table_of(room) if reuse else Table.load(room))
        table.now = timezone.now()
        edit, step_before = Edit(table), _step(table, next_timer(table))
        yield table

        table.mode.after_change(table)
        change, timer = edit.change() if reuse else Change.ROOM, next_timer(table)
        # A worker that already has this step in hand must not be joined by another with every line of chat.
        is_new_step = _step(table, timer) != step_before
        _stamp(table, change, timer)
        if is_new_step:
            table.room.leased_until = None
        edit.save()

        if Change.ROOM not in change:
            transaction.on_commit(partial(recent_tables.keep, table))
        transaction.on_commit(lambda: publish(table, change), robust=True)
        if timer and is_new_step:
            transaction.on_commit(partial(_schedule, table, timer))


def editing_rows_only(room_id: int, *, wait: bool = True) -> AbstractContextManager[Table]:
    """A cheaper `editing`, for socket commands and timers. The caller keeps two promises.

    It changes the table's rows only by assigning to them, and never by a query. It does not use the table afterwards.
    In return the table may be one that this process remembers, and only the parts that changed are drawn again.
    """
    return editing(room_id, wait=wait, reuse=True)


def redraw(room_id: int) -> None:
    """For a change made elsewhere to something that a room's pages show, such as a name."""
    with suppress(RoomGone), editing(room_id):
        pass


def _lock(room_id: int, wait: bool) -> Room:
    if room := sql.read_room(room_id, lock=True, wait=wait):
        return room
    raise Busy() if not wait and Room.objects.filter(pk=room_id).exists() else RoomGone()


def _step(table: Table, timer: Timer | None) -> object:
    return timer and (timer.name, timer.at, table.position)


def _stamp(table: Table, change: Change, timer: Timer | None) -> None:
    room = table.room
    room.version += 1
    if change != Change.MOVE:
        room.rearranged_in = room.version
    room.changed_at, room.due_at = table.now, timer.at if timer else None
    room.set_aside_at, room.set_aside_for = None, ""


def _schedule(table: Table, timer: Timer) -> None:
    if timer.prepare:
        send_task("games.prepare", table.room.pk)
    if timer.prompt or timer.at <= table.now:
        call_worker(table.room.pk, (timer.at - timezone.now()).total_seconds())
