"""The queries that every move needs, compiled once: building one with the ORM costs more than running it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, cached_property
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model, QuerySet
from django.db.models.base import ModelState

from .statements import Rows, Statement, run

M = TypeVar("M", bound=Model)


class _Shape:
    """Where one model, and those that `select_related` joins to it, lie in a row."""

    def __init__(self, compiler: Any, layout: dict[str, Any]) -> None:
        places = layout["select_fields"]
        columns = [compiler.select[place][0] for place in places]
        self.model, self.span = layout["model"], slice(places[0], places[-1] + 1)
        self.names = [column.target.attname for column in columns]
        self.key = places[self.names.index(self.model._meta.pk.attname)]
        self.converters = [
            (column.target.attname, converter, column)
            for converters, column in compiler.get_converters(columns).values()
            for converter in converters
        ]
        self.joined = [
            (each["field"].cache_name, _Shape(compiler, each)) for each in layout.get("related_klass_infos", ())
        ]

    def build(self, row: tuple[Any, ...], connection: Any) -> Any:
        """As `Model.from_db` would, but like unpickling it does not call `__init__`, which is most of the cost."""
        if row[self.key] is None:
            return None
        instance, state = self.model.__new__(self.model), ModelState()
        values = vars(instance)
        values.update(zip(self.names, row[self.span], strict=True), _state=state)
        for name, converter, column in self.converters:
            values[name] = converter(values[name], column, connection)
        state.adding, state.db = False, DEFAULT_DB_ALIAS
        if self.joined:
            state.fields_cache = {name: shape.build(row, connection) for name, shape in self.joined}
        return instance


class Prepared(Generic[M]):
    """A query with one parameter, which `read` supplies. It may defer fields, and join along foreign keys."""

    def __init__(self, example: Callable[[], QuerySet[M]]) -> None:
        self._example = example

    @cached_property
    def _compiled(self) -> tuple[str, _Shape]:
        compiler: Any = self._example().query.get_compiler(DEFAULT_DB_ALIAS)
        sql, (_one_parameter,) = compiler.as_sql()
        return sql, _Shape(compiler, compiler.klass_info)

    @property
    def sql(self) -> str:
        return self._compiled[0]

    def models(self, rows: Rows) -> list[M]:
        shape, connection = self._compiled[1], connections[DEFAULT_DB_ALIAS]
        return [shape.build(row, connection) for row in rows]


def read(value: int, *queries: Prepared[Any]) -> list[list[Any]]:
    """Each query's models. They run in order, so those after a lock see what its last holder wrote."""
    answers = run([(query.sql, [value]) for query in queries])
    return [query.models(rows) for query, rows in zip(queries, answers, strict=True)]


def write(changes: Mapping[Model, Iterable[str]], new_rows: Sequence[Model] = ()) -> None:
    """Save the named fields of each row, and add the new rows. Unlike `save`, this sends no signal and sets no id."""
    connection = connections[DEFAULT_DB_ALIAS]

    def statement(row: Model, sql: str, fields: list[Any]) -> Statement:
        return sql, [field.get_db_prep_save(getattr(row, field.attname), connection) for field in fields]

    updates = [statement(row, *_update(type(row), frozenset(names))) for row, names in changes.items()]
    run([*updates, *(statement(row, *_insert(type(row))) for row in new_rows)])


@cache
def _update(model: type[Model], names: frozenset[str]) -> tuple[str, list[Any]]:
    quote, meta = connections[DEFAULT_DB_ALIAS].ops.quote_name, model._meta
    fields: list[Any] = [*map(meta.get_field, names), meta.pk]
    *columns, key = (f"{quote(field.column)} = %s" for field in fields)
    return f"UPDATE {quote(meta.db_table)} SET {', '.join(columns)} WHERE {key}", fields


@cache
def _insert(model: type[Model]) -> tuple[str, list[Any]]:
    quote, meta = connections[DEFAULT_DB_ALIAS].ops.quote_name, model._meta
    fields: list[Any] = [field for field in meta.concrete_fields if field is not meta.auto_field]
    columns, values = ", ".join(quote(field.column) for field in fields), ", ".join(["%s"] * len(fields))
    return f"INSERT INTO {quote(meta.db_table)} ({columns}) VALUES ({values})", fields
