"""Runs SQL that comes up again and again, so that PostgreSQL plans it once for a connection."""

from collections.abc import Sequence
from typing import Any

import psycopg
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.utils import CursorWrapper


def run_statement(
    connection: BaseDatabaseWrapper, sql: str, parameters: Sequence[Any]
) -> list[tuple[Any, ...]]:
    """The rows of a SELECT, or none. `sql` must be one of a bounded set of strings."""
    # Django's query log cannot show a prepared statement.
    if connection.vendor != "postgresql" or connection.queries_logged:
        with connection.cursor() as cursor:
            return _run(cursor, sql, parameters)
    return _run(_lasting_cursor(connection, sql), sql, parameters)


def _run(cursor: CursorWrapper, sql: str, parameters: Sequence[Any]) -> list[tuple[Any, ...]]:
    cursor.execute(sql, parameters)
    return cursor.fetchall() if sql.startswith("SELECT") else []


def _lasting_cursor(connection: BaseDatabaseWrapper, sql: str) -> CursorWrapper:
    """Django's own cursor writes the values into the SQL, which then cannot be prepared.

    Each statement keeps its cursor, and so the converters that psycopg has chosen for it.
    """
    connection.ensure_connection()
    cursors: dict[str, CursorWrapper] = vars(connection).setdefault("lasting_cursors", {})
    if sql not in cursors or cursors[sql].cursor.connection is not connection.connection:
        cursors[sql] = CursorWrapper(psycopg.Cursor(connection.connection), connection)
    return cursors[sql]
