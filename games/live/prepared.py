"""Queries that every move makes, compiled to SQL once. Building them cost more than running them."""

from collections.abc import Callable
from copy import copy
from functools import cached_property
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model, QuerySet

M = TypeVar("M", bound=Model)


class Prepared(Generic[M]):
    """A query with one parameter, which is given at each call. Its rows are Django's own, joins included."""

    def __init__(self, example: Callable[[], QuerySet[M]]) -> None:
        self._example = example

    @cached_property
    def _compiled(self) -> tuple[QuerySet[M], Any, str]:
        queryset = self._example()
        compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, (_one_parameter,) = compiler.as_sql()
        return queryset, compiler, sql

    def __call__(self, value: int | str) -> list[M]:
        queryset, compiler, sql = self._compiled
        # Copies, since each thread has a connection of its own.
        compiler = copy(compiler)
        compiler.connection = connections[DEFAULT_DB_ALIAS]
        compiler.as_sql = lambda: (sql, (value,))
        rows: Any = queryset.all()
        rows.query.get_compiler = lambda using: compiler
        return list(rows)
