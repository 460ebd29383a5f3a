"""Keeps a deleted row's id from being given out again.

The log and a guest's session name a row by its id alone, so a new row would inherit them. A
restore starts each counter afresh, as does a migration that makes SQLite rebuild a table.
"""

from collections.abc import Mapping

from django.apps import apps
from django.db import connection
from django.db.models import BigIntegerField, Max
from django.db.models.functions import Cast

from config.base.admin.models import LogRow


def last_ids() -> dict[str, int]:
    """The highest id that each table has given out."""
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            if not connection.introspection.table_names(cursor):
                return {}
            cursor.execute("SELECT name, seq FROM sqlite_sequence WHERE seq > 0")
            return dict(cursor.fetchall())
        found = {}
        for table, sequence in _sequences().items():
            cursor.execute(f"SELECT last_value FROM {sequence} WHERE is_called")
            if row := cursor.fetchone():
                found[table] = row[0]
        return found


def skip_ids(used: Mapping[str, int]) -> None:
    """Move each table's counter past that id. None is moved back."""
    current, tables = last_ids(), connection.introspection.table_names()
    behind = {table: used[table] for table in tables if used.get(table, 0) > current.get(table, 0)}
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            for table, last in behind.items():
                cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
                cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last])
        elif behind:
            for table, sequence in _sequences().items():
                if table in behind:
                    cursor.execute("SELECT setval(%s, %s)", [sequence, behind[table]])


def logged_ids() -> dict[str, int]:
    """The highest id that the log names in each table."""
    if LogRow._meta.db_table not in connection.introspection.table_names():
        return {}
    numbered = LogRow.objects.filter(subject_id__regex=r"^[0-9]{1,18}$").values_list("kind")
    highest = dict(numbered.annotate(last=Max(Cast("subject_id", BigIntegerField()))))
    return {
        model._meta.db_table: highest[model._meta.label_lower]
        for model in apps.get_models()
        if model._meta.auto_field and model._meta.label_lower in highest
    }


def _sequences() -> dict[str, str]:
    """The quoted name of each table's sequence, on PostgreSQL."""
    with connection.cursor() as cursor:
        return {
            table: connection.ops.quote_name(sequence["name"])
            for table in connection.introspection.django_table_names(only_existing=True)
            for sequence in connection.introspection.get_sequences(cursor, table)
        }
