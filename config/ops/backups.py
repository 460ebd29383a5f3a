"""Writes and restores backups. A backup is gzipped JSON lines:

    {"yukon_backup": 1, "migrations": [[app, name], ...], "last_ids": {table: id, ...}}
    {"table": name, "columns": [...]}     then a list of values for each row; and so on
    {"rows": total}

Tables are described as the listed migrations left them, not by today's models, so a later
release can rebuild them as they were and migrate from there. Up to 2.0.0 there was no "last_ids".
"""

import gzip
import json
import tempfile
import zlib
from base64 import b64encode
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import groupby, islice
from pathlib import Path
from typing import Any

from django.contrib.sessions.models import Session
from django.core.cache import cache
from django.core.management import CommandError, call_command
from django.core.management.color import no_style
from django.db import connection, models, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from accounts.guests import GUEST_KEY
from config.base import heartbeat
from config.ops.id_counters import last_ids, skip_ids
from daily.leagues.chat.connections import skip_closed_days

FORMAT = 1

MigrationName = tuple[str, str]

BATCH_ROWS = 2000

NOT_A_BACKUP = "not a Yukon backup. Give a file that `yukon backup` wrote"
IN_USE = (
    "This database has players or games, which a restore would erase. To replace them, "
    "run `yukon backup` to keep a copy, then `yukon flush`, and restore again."
)
RUNNING = "The site is running. Stop it, workers included, and restore again."
GZIP_START = b"\x1f\x8b"


def _applied_migrations() -> list[MigrationName]:
    loader = MigrationLoader(connection)
    return sorted(name for name in loader.applied_migrations if name in loader.graph.nodes)


def models_after(migrations: Iterable[MigrationName]) -> dict[str, type[models.Model]]:
    """The models that those migrations make, by table."""
    state = MigrationLoader(connection).project_state(list(migrations))
    found = state.apps.get_models(include_auto_created=True)
    stored = (model for model in found if model._meta.managed and not model._meta.proxy)
    return {model._meta.db_table: model for model in stored}


def columns_of(model: type[models.Model]) -> dict[str, "models.Field[Any, Any]"]:
    fields = model._meta.concrete_fields
    return {str(field.column): field for field in fields if not field.generated}


def write_backup(path: Path) -> int:
    """Copy the site as it is at one moment, without stopping play. Returns the number of rows."""
    if path.exists() and not _may_replace(path):
        raise CommandError(f"{path} exists and is not a backup. Name a new file to write.")
    rows = 0
    # Written beside its place and then moved there, so a failure spoils no earlier backup.
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder, path.name)
        draft.touch(mode=0o600)
        with _snapshot(), gzip.open(draft, "wt", encoding="ascii", compresslevel=6) as file:
            for line in _lines():
                rows += isinstance(line, tuple)
                file.write(json.dumps(line, default=_as_text) + "\n")
            file.write(json.dumps({"rows": rows}) + "\n")
        draft.replace(path)
    return rows


def _may_replace(path: Path) -> bool:
    """A host may name the database, as the thing to back up."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        start = file.peek()
    return not start or start.startswith((GZIP_START, b'{"yukon_backup"'))


def _as_text(value: object) -> str:
    """In the form that the field's `to_python` reads."""
    return b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)


def _lines() -> Iterator[object]:
    migrations = _applied_migrations()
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
    while batch := list(rest[:BATCH_ROWS]):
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


def restore_backup(path: Path) -> int:
    """Fill a database that nobody has played on from a backup. Returns the number of rows."""
    migrations, counters, rows = _verify(path)
    # Its players and workers would write to the tables while they are being replaced.
    if heartbeat.is_any_running():
        raise CommandError(RUNNING)
    _drop_unused_tables()
    executor = MigrationExecutor(connection)
    # Earliest first, as Django reads a target that it has already passed as a step back.
    executor.migrate(sorted(migrations, key=lambda m: len(executor.loader.graph.forwards_plan(m))))
    tables = models_after(migrations)
    with transaction.atomic(), connection.cursor() as cursor:
        # Migrations may have made rows of their own, which the backup has too.
        connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), list(tables)))
        _load(path, tables)
        for statement in connection.ops.sequence_reset_sql(no_style(), list(tables.values())):
            cursor.execute(statement)
        skip_ids(counters or {"accounts_player": _last_guest_id()})
    call_command("migrate", verbosity=0, interactive=False)
    # It may hold totals of the results that were here before.
    cache.clear()
    skip_closed_days()
    return rows


def _last_guest_id() -> int:
    """The session of a deleted guest must not open a newcomer's games."""
    sessions = Session.objects.iterator()
    return max((session.get_decoded().get(GUEST_KEY, 0) for session in sessions), default=0)


def _read(path: Path) -> Iterator[Any]:
    """The lines, zipped or not, since some browsers unzip what they download."""
    has_begun = False
    try:
        with path.open("rb") as file:
            for line in gzip.GzipFile(fileobj=file) if file.peek().startswith(GZIP_START) else file:
                yield json.loads(line)
                has_begun = True
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise CommandError(f"{path} is damaged or incomplete: {error}") from None
    except OSError as error:
        raise CommandError(f"Cannot read {path}: {error.strerror}") from None
    except ValueError:
        cause = "damaged or incomplete" if has_begun else NOT_A_BACKUP
        raise CommandError(f"{path} is {cause}.") from None


def _verify(path: Path) -> tuple[list[MigrationName], dict[str, int], int]:
    """Read the whole file before the database is touched."""
    lines = _read(path)
    header = next(lines, None)
    if not isinstance(header, dict) or "yukon_backup" not in header:
        raise CommandError(f"{path} is {NOT_A_BACKUP}.")
    migrations = [(app, name) for app, name in header.get("migrations", [])]
    known = MigrationLoader(connection).graph.nodes
    if header["yukon_backup"] != FORMAT or not all(name in known for name in migrations):
        raise CommandError(f"{path} comes from a later release of Yukon. Upgrade first.")
    rows, last = 0, None
    for last in lines:
        rows += isinstance(last, list)
    if last != {"rows": rows}:
        raise CommandError(f"{path} is incomplete.")
    return migrations, header.get("last_ids", {}), rows


def _drop_unused_tables() -> None:
    """Starting a site makes tables, and its host may have run `createsuperuser`. Those may go."""
    tables = models_after(_applied_migrations())
    players, games = tables.get("accounts_player"), tables.get("games_game")
    has_players = players and players._base_manager.exclude(user__is_superuser=True).exists()
    if has_players or (games and games._base_manager.exists()):
        raise CommandError(IN_USE)
    # SQLite has no CASCADE, and needs none.
    cascade = "CASCADE" if connection.vendor == "postgresql" else ""
    with connection.schema_editor() as editor:
        for table in [*tables, "django_migrations"] if tables else []:
            editor.execute(f"DROP TABLE {editor.quote_name(table)} {cascade}")


def _load(path: Path, tables: dict[str, type[models.Model]]) -> None:
    heading: dict[str, Any] = {}
    for are_rows, lines in groupby(_read(path), lambda line: isinstance(line, list)):
        if are_rows:
            _insert(tables[heading["table"]], heading["columns"], lines)
        else:
            *_, heading = lines


def _insert(model: type[models.Model], columns: list[str], rows: Iterator[list[Any]]) -> None:
    """Plain SQL, since saving a model would reset its automatic timestamps."""
    fields = [columns_of(model)[column] for column in columns]
    table, *names = map(connection.ops.quote_name, [model._meta.db_table, *columns])
    sql = f"INSERT INTO {table} ({', '.join(names)}) VALUES ({', '.join(['%s'] * len(names))})"

    def prepare(row: list[Any]) -> list[Any]:
        pairs = zip(fields, row, strict=True)
        return [field.get_db_prep_save(field.to_python(v), connection) for field, v in pairs]

    with connection.cursor() as cursor:
        while batch := [prepare(row) for row in islice(rows, BATCH_ROWS)]:
            cursor.executemany(sql, batch)
