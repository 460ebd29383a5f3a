"""Querysets whose SQL is built once. On the busiest routes, building it cost more than the rest."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import BigIntegerField, Expression, QuerySet, Value
from django.db.models.query import ModelIterable, get_related_populators  # type: ignore[attr-defined]

from config.base.statements import run_statement

Arguments = ParamSpec("Arguments")
Row = TypeVar("Row")


class Prepared(Generic[Arguments, Row]):
    """Decorates a function that returns a queryset, of models or of `values_list` tuples.

    The function runs once, with a placeholder for each argument. So it may only filter by its
    arguments, which are integers, text, dates or UUIDs, and it must not read the clock.
    """

    def __init__(self, build: Callable[Arguments, QuerySet[Any, Row]]) -> None:
        self.build = build
        self.compiled: _Compiled | None = None

    def __call__(self, *values: Arguments.args, **_: Arguments.kwargs) -> list[Row]:
        connection = connections[DEFAULT_DB_ALIAS]
        compiled = self._compile(values)
        rows = run_statement(connection, compiled.sql, compiled.bind(values, connection))
        return [compiled.read(list(row), connection) for row in rows]

    def first(self, *values: Arguments.args, **_: Arguments.kwargs) -> Row | None:
        return next(iter(self(*values, **_)), None)

    def sql(self, *values: Arguments.args, **_: Arguments.kwargs) -> tuple[str, list[Any]]:
        """For use inside a larger query."""
        compiled = self._compile(values)
        return compiled.sql, compiled.bind(values, connections[DEFAULT_DB_ALIAS])

    def _compile(self, values: Sequence[Any]) -> "_Compiled":
        if self.compiled is None:
            build: Callable[..., QuerySet[Any, Row]] = self.build
            self.compiled = _Compiled(build(*(_Slot(*each) for each in enumerate(values))))
        return self.compiled


class _Slot(Expression):
    """Stands for an argument, and is its own SQL parameter until a value is bound."""

    def __init__(self, index: int, example: object) -> None:
        field = BigIntegerField() if isinstance(example, int) else Value(example).output_field
        super().__init__(field)
        self.index = index

    def as_sql(self, *_: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


class _Compiled:
    def __init__(self, rows: QuerySet[Any, Any]) -> None:
        compiler = rows.query.get_compiler(DEFAULT_DB_ALIAS)
        self.sql, self.parameters = compiler.as_sql()
        self.converters = compiler.get_converters([column for column, *_ in compiler.select])
        self.model = rows.model if rows._iterable_class is ModelIterable else None
        if self.model:
            columns = compiler.klass_info["select_fields"]
            self.own = slice(columns[0], columns[-1] + 1)
            self.names = [column.target.attname for column, *_ in compiler.select[self.own]]
            self.related = get_related_populators(
                compiler.klass_info, compiler.select, DEFAULT_DB_ALIAS
            )
            self.annotations = compiler.annotation_col_map

    def bind(self, values: Sequence[Any], connection: BaseDatabaseWrapper) -> list[Any]:
        return [
            each.output_field.get_db_prep_value(values[each.index], connection)
            if isinstance(each, _Slot)
            else each
            for each in self.parameters
        ]

    def read(self, row: list[Any], connection: BaseDatabaseWrapper) -> Any:
        for index, (functions, column) in self.converters.items():
            for convert in functions:
                row[index] = convert(row[index], column, connection)
        if self.model is None:
            return tuple(row)
        instance = self.model.from_db(DEFAULT_DB_ALIAS, self.names, row[self.own])
        for related in self.related:
            related.populate(row, instance)
        for name, index in self.annotations.items():
            setattr(instance, name, row[index])
        return instance
