"""The tables that this process last edited, kept so that the next move need not read them again.

The room's row says how much of a kept table is still true. Nothing depends on one being kept.
"""

import threading
import time
from copy import copy
from typing import NamedTuple, TypeVar

from django.db.models import Model

from courtpiece_site.core.consumers import PROCESS
from games.models import Member, Room

from . import sql
from .edit import values_of
from .table import Table, replayed

MOST_KEPT = 2000
KEPT_FOR = 120
"""Seconds, after which a table is read whole again, in case somebody has changed its rows by hand."""

M = TypeVar("M", bound=Model)


class _Kept(NamedTuple):
    table: Table
    until: float


_kept: dict[int, _Kept] = {}
_lock = threading.Lock()


def lock_kept_room(room_id: int) -> Room | None:
    """The room as this process last saved it, now locked; or None if it must be read after all."""
    kept = _kept.get(room_id)
    # With sockets in another process, that one has probably made the last move.
    if kept and kept.table.room.sockets_in == PROCESS and sql.lock_if_unchanged(kept.table.room):
        return _copy(kept.table.room)
    return None


def table_of(room: Room) -> Table:
    """The table of a room that has just been read. It is the caller's own copy."""
    kept = _kept.get(room.pk)
    if kept is None or time.monotonic() > kept.until or not _only_moves_since(kept.table.room, room):
        _kept.pop(room.pk, None)
        return Table.load(room)
    old = kept.table
    match, round = old.match and _copy(old.match), old.round
    if match and match.current_round:
        match.current_round = _copy(match.current_round)
        if old.room.version != room.version:
            sql.read_moves(match, match.current_round)
            round = replayed(room, match)
    members, former = (
        {user_id: _copy_member(each) for user_id, each in among.items()} for among in (old.members, old.former)
    )
    return Table(room, [_copy(seat) for seat in old.seats], members, former, match, round)


def keep(table: Table) -> None:
    """For a table that is as stored, and which nothing will change again."""
    with _lock:
        earlier = _kept.get(table.room.pk)
        _kept[table.room.pk] = _Kept(table, earlier.until if earlier else time.monotonic() + KEPT_FOR)
        if len(_kept) > MOST_KEPT:
            _kept.pop(next(iter(list(_kept))), None)


def _only_moves_since(then: Room, now: Room) -> bool:
    return then.code == now.code and now.rearranged_in <= then.version <= now.version


def _copy(row: M) -> M:
    twin = copy(row)
    vars(twin).update(values_of(twin))
    return twin


def _copy_member(member: Member) -> Member:
    twin = _copy(member)
    twin.user = copy(member.user)
    return twin
