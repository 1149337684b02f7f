"""The three queries of every move, as SQL. Building them with the ORM costs several times more than running them."""

from collections.abc import Sequence
from datetime import UTC
from functools import cache
from typing import Any

from django.db import connection
from django.db.models import Model

from games.models import Match, Room, Round

_MOVES = """
    SELECT r.id, r.actions, r.trick_in_play, r.decks, m.seq, m.shuffles, m.turn_began_at
    FROM games_round r JOIN games_match m ON m.id = r.match_id WHERE r.id = %s
"""


def read_room(room_id: int, *, lock: bool = False, wait: bool = True) -> Room | None:
    """None if there is no such room; or without `wait`, if it is locked."""
    sql = "SELECT * FROM games_room WHERE id = %s"
    if lock and connection.features.has_select_for_update:
        sql += " FOR NO KEY UPDATE" if wait else " FOR NO KEY UPDATE SKIP LOCKED"
    return next(iter(Room.objects.raw(sql, [room_id])), None)


def read_moves(match: Match, row: Round) -> None:
    """Read again the few columns that a move changes."""
    (now,) = Round.objects.raw(_MOVES, [row.pk])
    row.actions, row.trick_in_play, row.decks = now.actions, now.trick_in_play, now.decks
    match.seq, match.shuffles, match.turn_began_at = now.seq, now.shuffles, now.turn_began_at.replace(tzinfo=UTC)


def update(rows: Sequence[tuple[Model, Sequence[str]]]) -> None:
    """Save the named columns of each row. PostgreSQL takes them all in one trip."""
    statements, values = [], []
    for row, names in rows:
        sql, fields = _update_of(type(row), tuple(names))
        statements.append(sql)
        values.append([field.get_db_prep_save(getattr(row, field.attname), connection) for field in fields])
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("; ".join(statements), [value for each in values for value in each])
        else:
            for sql, each in zip(statements, values, strict=True):
                cursor.execute(sql, each)


@cache
def _update_of(model: type[Model], names: tuple[str, ...]) -> tuple[str, list[Any]]:
    fields: list[Any] = [*map(model._meta.get_field, names), model._meta.pk]
    *columns, key = (f'"{field.column}" = %s' for field in fields)
    return f"UPDATE {model._meta.db_table} SET {', '.join(columns)} WHERE {key}", fields
