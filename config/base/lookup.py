"""Fetches a row by its key with SQL that is compiled once.

Every action reads a session, a user and a game. Building those queries anew took the ORM longer
than all the rest of the request.
"""

from typing import Any, Generic, TypeVar, cast

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model, QuerySet

from config.base.prepared import run_prepared

Row = TypeVar("Row", bound=Model)


class Lookup(Generic[Row]):
    def __init__(self, rows: QuerySet[Row], related: str = "") -> None:
        """`rows` may lock but not filter. `related` is one relation to fetch along, if any."""
        self.rows = rows
        self.related = related
        self.own_names = _column_names(rows.model)
        self.other_names = []
        if related:
            self.other = cast(type[Model], rows.model._meta.get_field(related).related_model)
            self.other_names = _column_names(self.other)
        self.compiled: tuple[str, dict[int, Any]] | None = None

    def get(self, key: object) -> Row | None:
        connection = connections[DEFAULT_DB_ALIAS]
        sql, converters = self.compiled = self.compiled or self._compile(key)
        stored_key = self.rows.model._meta.pk.get_db_prep_value(key, connection)
        values = list(run_prepared(connection, sql, [stored_key]) or ())
        if not values:
            return None
        for index, (functions, column) in converters.items():
            for convert in functions:
                values[index] = convert(values[index], column, connection)
        own, others = values[: len(self.own_names)], values[len(self.own_names) :]
        row = self.rows.model.from_db(DEFAULT_DB_ALIAS, self.own_names, own)
        if others and others[0] is not None:
            other = self.other.from_db(DEFAULT_DB_ALIAS, self.other_names, others)
            setattr(row, self.related, other)
        return row

    def _compile(self, key: object) -> tuple[str, dict[int, Any]]:
        names = self.own_names + [f"{self.related}__{name}" for name in self.other_names]
        query = self.rows.filter(pk=key).values_list(*names).query
        compiler = query.get_compiler(DEFAULT_DB_ALIAS)
        sql, _ = compiler.as_sql()
        return sql, compiler.get_converters([column for column, *_ in compiler.select])


def _column_names(model: type[Model]) -> list[str]:
    return [field.attname for field in model._meta.concrete_fields]
