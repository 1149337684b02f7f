"""The SQL that every move needs: compiled once, and sent several statements at a time.

Building a query cost more than running it, and each trip to PostgreSQL more than either.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from functools import cache, cached_property
from typing import Any, Generic, TypeAlias, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model, QuerySet

M = TypeVar("M", bound=Model)
Statement: TypeAlias = tuple[str, Sequence[Any]]
Rows: TypeAlias = list[tuple[Any, ...]]


class Prepared(Generic[M]):
    """A query with one parameter, which `read` supplies. Its rows are Django's own, joins included."""

    def __init__(self, example: Callable[[], QuerySet[M]]) -> None:
        self._example = example

    @cached_property
    def _compiled(self) -> tuple[QuerySet[M], Any, str]:
        queryset = self._example()
        compiler: Any = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, (_one_parameter,) = compiler.as_sql()
        converters = compiler.get_converters([column for column, _sql, _alias in compiler.select])
        compiler.get_converters = lambda columns: converters
        return queryset, compiler, sql

    @property
    def sql(self) -> str:
        return self._compiled[2]

    def models(self, rows: Rows) -> list[M]:
        queryset, compiler, _sql = self._compiled
        # Copies, since each thread has a connection of its own.
        compiler = copy(compiler)
        compiler.connection = connections[DEFAULT_DB_ALIAS]
        compiler.execute_sql = lambda **how: [rows]
        answered: Any = queryset.all()
        answered.query.get_compiler = lambda using: compiler
        return list(answered)


def read(value: int, *queries: Prepared[Any]) -> list[list[Any]]:
    """Each query's models. They run in order, so those after a lock see what its last holder wrote."""
    answers = _run([(query.sql, [value]) for query in queries])
    return [query.models(rows) for query, rows in zip(queries, answers, strict=True)]


def write(changes: Mapping[Model, Iterable[str]]) -> None:
    """Save the named fields of each row. Unlike `save`, this sends no signals."""
    connection, statements = connections[DEFAULT_DB_ALIAS], []
    for row, names in changes.items():
        sql, fields = _update(type(row), frozenset(names))
        statements.append((sql, [field.get_db_prep_save(getattr(row, field.attname), connection) for field in fields]))
    _run(statements)


@cache
def _update(model: type[Model], names: frozenset[str]) -> tuple[str, list[Any]]:
    quote, meta = connections[DEFAULT_DB_ALIAS].ops.quote_name, model._meta
    fields: list[Any] = [*map(meta.get_field, names), meta.pk]
    *columns, key = (f"{quote(field.column)} = %s" for field in fields)
    return f"UPDATE {quote(meta.db_table)} SET {', '.join(columns)} WHERE {key}", fields


def _run(statements: Sequence[Statement]) -> list[Rows]:
    connection, answers = connections[DEFAULT_DB_ALIAS], []
    # psycopg takes several statements at once only with client-side binding, which is Django's default.
    together = connection.vendor == "postgresql"
    with connection.cursor() as cursor:
        if together:
            cursor.execute(";".join(sql for sql, _ in statements), [v for _, values in statements for v in values])
        for sql, values in statements:
            if not together:
                cursor.execute(sql, values)
            answers.append(cursor.fetchall() if sql.startswith("SELECT") else [])
            if together:
                cursor.nextset()
    return answers
