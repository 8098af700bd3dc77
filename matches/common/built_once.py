"""For the few queries that a crowd repeats, and that take Django far longer to build than PostgreSQL to answer."""

from collections.abc import Callable, Iterable
from copy import copy
from datetime import datetime
from functools import cached_property
from typing import Any, Generic, Literal, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import QuerySet
from django.db.models.expressions import RawSQL

Row = TypeVar("Row")

_KEYS = object()


class BuiltOnce(Generic[Row]):
    """`build` is called once, with a stand-in for the keys to use with `__in`. For the time it must use `Now()`."""

    def __init__(self, build: Callable[[RawSQL], QuerySet[Any, Row]], keys: Literal["bigint", "text"] = "bigint"):
        self._build, self._type = build, keys

    @cached_property
    def _built(self) -> tuple[QuerySet[Any, Row], Any, str, tuple[Any, ...]]:
        rows = self._build(RawSQL(f"SELECT unnest(%s::{self._type}[])", [_KEYS]))
        compiler = rows.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, parameters = compiler.as_sql()
        if any(isinstance(each, datetime) for each in parameters):
            raise TypeError("this query would keep the time at which it was built")
        return rows, compiler, sql, tuple(parameters)

    def __call__(self, keys: Iterable[object] = ()) -> list[Row]:
        rows, compiler, sql, parameters = self._built
        given, own_rows, own_compiler = list(keys), rows.all(), copy(compiler)
        own_compiler.connection = connections[DEFAULT_DB_ALIAS]  # Each thread has its own.
        own_compiler.as_sql = lambda: (sql, tuple(given if each is _KEYS else each for each in parameters))
        own_rows.query.get_compiler = lambda *_, **__: own_compiler  # type: ignore[method-assign]
        return list(own_rows)
