import gzip
import json
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.db import connection, models, transaction
from django.db.migrations.loader import MigrationLoader

from config.ops.backups.tables import FORMAT, columns_of, models_after
from config.ops.id_counters import last_ids

BATCH = 2000


def write_backup(path: Path) -> int:
    """Copy the site as it is at one moment, without stopping play. Returns the number of rows."""
    rows = 0
    # Written beside its place and then moved there, so a failure spoils no earlier backup.
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder, path.name)
        draft.touch(mode=0o600)
        with _snapshot(), gzip.open(draft, "wt", encoding="ascii", compresslevel=6) as file:
            for line in _lines():
                rows += isinstance(line, tuple)
                file.write(json.dumps(line, default=str) + "\n")
            file.write(json.dumps({"rows": rows}) + "\n")
        draft.replace(path)
    return rows


def _lines() -> Iterator[object]:
    loader = MigrationLoader(connection)
    migrations = sorted(name for name in loader.applied_migrations if name in loader.graph.nodes)
    tables = models_after(migrations)
    # Nothing names a row of a many-to-many table by its id.
    named = {table for table, model in tables.items() if not model._meta.auto_created}
    counters = {table: last for table, last in sorted(last_ids().items()) if table in named}
    yield {"yukon_backup": FORMAT, "migrations": migrations, "last_ids": counters}
    for table, model in sorted(tables.items()):
        columns = columns_of(model)
        yield {"table": table, "columns": list(columns)}
        names = [field.attname for field in columns.values()]
        yield from _rows(model, names)


def _rows(model: type[models.Model], names: list[str]) -> Iterator[tuple[object, ...]]:
    """In batches, since without server-side cursors PostgreSQL sends a whole result at once."""
    rows = rest = model._base_manager.order_by("pk").values_list("pk", *names)
    while batch := list(rest[:BATCH]):
        yield from (row[1:] for row in batch)
        rest = rows.filter(pk__gt=batch[-1][0])


@contextmanager
def _snapshot() -> Iterator[None]:
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with transaction.atomic():
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
                yield
        else:
            # atomic() would take SQLite's write lock, and hold up every move.
            cursor.execute("BEGIN DEFERRED")
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")
