"""Runs the few hand-written statements of an action, which PostgreSQL then plans only once."""

from collections.abc import Sequence
from typing import Any
from weakref import WeakKeyDictionary

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.utils import CursorWrapper

# For each open connection to PostgreSQL, its prepared statements' names. None behind a pooler.
_prepared: WeakKeyDictionary[Any, dict[str, str] | None] = WeakKeyDictionary()


def first_row(sql: str, *parameters: Any) -> Sequence[Any] | None:
    """`sql` must be a constant, since each connection keeps its plan."""
    connection = connections[DEFAULT_DB_ALIAS]
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            sql = _planned(cursor, sql, len(parameters))
        cursor.execute(sql, parameters)
        row: Sequence[Any] | None = cursor.fetchone()
    return row


def _planned(cursor: CursorWrapper, sql: str, parameter_count: int) -> str:
    if cursor.connection not in _prepared:
        _prepared[cursor.connection] = {} if _is_direct(cursor) else None
    names = _prepared[cursor.connection]
    if names is None:
        return sql
    if sql not in names:
        name = f"statement_{len(names)}"
        numbers = tuple(f"${number + 1}" for number in range(parameter_count))
        cursor.execute(f"PREPARE {name} AS {sql % numbers}")
        names[sql] = name
    return f"EXECUTE {names[sql]}({', '.join(['%s'] * parameter_count)})"


def _is_direct(cursor: CursorWrapper) -> bool:
    """A pooler gives a process id of its own, and may run the next statement somewhere else."""
    cursor.execute("SELECT pg_backend_pid() = %s", [cursor.connection.info.backend_pid])
    return bool(cursor.fetchone()[0])
