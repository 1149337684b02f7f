"""Running the same few statements over and over, at the least cost to the database."""

from collections.abc import Sequence
from functools import cache
from hashlib import sha256
from typing import Any, TypeAlias
from weakref import WeakKeyDictionary

from django.db import DEFAULT_DB_ALIAS, NotSupportedError, connections
from django.db.backends.utils import CursorWrapper

Statement: TypeAlias = tuple[str, Sequence[Any]]
Rows: TypeAlias = list[tuple[Any, ...]]

_planned: WeakKeyDictionary[Any, dict[str, str] | None] = WeakKeyDictionary()
"""For each psycopg connection, how to call each statement that it has prepared; None if it can keep none."""


def run(statements: Sequence[Statement]) -> list[Rows]:
    """Each statement's rows. PostgreSQL gets them all in one trip, and plans each only once."""
    connection, answers = connections[DEFAULT_DB_ALIAS], []
    # psycopg takes several statements at once only with client-side binding, which is Django's default.
    together = connection.vendor == "postgresql"
    with connection.cursor() as cursor:
        if together:
            calls = ";".join(_call(cursor, sql) for sql, _values in statements)
            try:
                cursor.execute(calls, [value for _sql, values in statements for value in values])
            except NotSupportedError:
                # A migration has changed the type of a column, so the next call must prepare afresh.
                del _planned[connection.connection]
                raise
        for sql, values in statements:
            if not together:
                cursor.execute(sql, values)
            answers.append(cursor.fetchall() if sql.startswith("SELECT") else [])
            if together:
                cursor.nextset()
    return answers


def _call(cursor: CursorWrapper, sql: str) -> str:
    link = cursor.db.connection
    if link not in _planned:
        # A pooler such as PgBouncer gives a process id of its own, and may change servers between transactions.
        cursor.execute("SELECT pg_backend_pid()")
        if direct := cursor.fetchone() == (link.info.backend_pid,):
            cursor.execute("DEALLOCATE ALL")
        _planned[link] = {} if direct else None
    if (calls := _planned[link]) is None:
        return sql
    if sql not in calls:
        preparation, call = _as_prepared(sql)
        cursor.execute(preparation)
        calls[sql] = call
    return calls[sql]


@cache
def _as_prepared(sql: str) -> tuple[str, str]:
    name, count = f"courtpiece_{sha256(sql.encode()).hexdigest()[:12]}", sql.count("%s")
    numbered = sql % tuple(f"${place}" for place in range(1, count + 1))
    return f"PREPARE {name} AS {numbered}", f"EXECUTE {name}({', '.join(['%s'] * count)})"
