"""The queries of every move, as SQL. With the ORM, building them costs several times more than running them."""

from collections.abc import Sequence
from datetime import UTC
from functools import cache
from typing import Any

from django.db import connection
from django.db.models import Model

from games.models import Match, Room, Round

_UNCHANGED = "SELECT 1 FROM games_room WHERE id = %s AND version = %s AND leased_until IS NULL AND set_aside_at IS NULL"
_MOVES = """
    SELECT r.id, r.actions, r.trick_in_play, r.decks, m.seq, m.shuffles, m.turn_began_at
    FROM games_round r JOIN games_match m ON m.id = r.match_id WHERE r.id = %s
"""
_ROOM = f"SELECT {', '.join(str(field.column) for field in Room._meta.concrete_fields)} FROM games_room WHERE id = %s"


def read_room(room_id: int, *, lock: bool = False, wait: bool = True) -> Room | None:
    """None if there is no such room; or without `wait`, if it is locked."""
    return next(iter(Room.objects.raw(_ROOM + (_locking(wait) if lock else ""), [room_id])), None)


def lock_if_unchanged(room: Room) -> bool:
    """Lock the room's row if it is free, and still as `room` has it."""
    with connection.cursor() as cursor:
        cursor.execute(_UNCHANGED + _locking(wait=False), [room.pk, room.version])
        return room.leased_until is None and cursor.fetchone() is not None


def read_moves(match: Match, row: Round) -> None:
    """Read again the few columns that a move changes."""
    now: Any = Round.objects.raw(_MOVES, [row.pk])[0]
    row.actions, row.trick_in_play, row.decks = now.actions, now.trick_in_play, now.decks
    match.seq, match.shuffles, match.turn_began_at = now.seq, now.shuffles, now.turn_began_at.replace(tzinfo=UTC)


def update(rows: Sequence[tuple[Model, Sequence[str]]]) -> None:
    """Save the named columns of each row. PostgreSQL takes them all as one statement."""
    statements, values = [], []
    for row, names in rows:
        sql, fields = _update_of(type(row), tuple(names))
        statements.append(sql)
        values.append([field.get_db_prep_save(getattr(row, field.attname), connection) for field in fields])
    if connection.vendor == "postgresql":
        updates = ", ".join(f"row_{number} AS ({sql})" for number, sql in enumerate(statements))
        statements, values = [f"WITH {updates} SELECT 1"], [[value for each in values for value in each]]
    with connection.cursor() as cursor:
        for sql, each in zip(statements, values, strict=True):
            cursor.execute(sql, each)


def _locking(wait: bool) -> str:
    # On SQLite the transaction already holds the one lock that there is.
    if not connection.features.has_select_for_update:
        return ""
    return " FOR NO KEY UPDATE" if wait else " FOR NO KEY UPDATE SKIP LOCKED"


@cache
def _update_of(model: type[Model], names: tuple[str, ...]) -> tuple[str, list[Any]]:
    fields: list[Any] = [*map(model._meta.get_field, names), model._meta.pk]
    *columns, key = (f'"{field.column}" = %s' for field in fields)
    return f"UPDATE {model._meta.db_table} SET {', '.join(columns)} WHERE {key}", fields
