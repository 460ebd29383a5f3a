"""Runs the few statements that every action needs, planned once for each connection."""

from collections.abc import Sequence
from typing import Any

import psycopg
from django.db.backends.base.base import BaseDatabaseWrapper


def run_prepared(
    connection: BaseDatabaseWrapper, sql: str, parameters: Sequence[Any]
) -> tuple[Any, ...] | None:
    """The first row, if the statement gives rows."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            # Django's own cursor writes the values into the SQL, which cannot be prepared.
            cursor.cursor = psycopg.Cursor(connection.connection)
        cursor.execute(sql, parameters)
        return cursor.fetchone() if sql.startswith("SELECT") else None
