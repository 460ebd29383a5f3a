"""SQL that the ORM lacks or builds too slowly: an action's statements, compressed JSON, locks."""

import json
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, Generic, TypeVar

import psycopg
from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created
from django.db.backends.utils import CursorWrapper
from django.dispatch import receiver

Row = TypeVar("Row", bound=models.Model)


@receiver(connection_created)
def allow_prepared_statements(connection: BaseDatabaseWrapper, **_: Any) -> None:
    """Except behind a pooler, which may lose them. A pooler reports a process id of its own."""
    if connection.vendor == "postgresql":
        driver = connection.connection
        if driver.execute("SELECT pg_backend_pid()").fetchone()[0] == driver.info.backend_pid:
            driver.prepare_threshold = 2


def frequent_cursor() -> CursorWrapper:
    """A cursor whose statements psycopg prepares, since planning them costs more than running them.

    The ORM's cursors bind their parameters in Python, and so are never prepared.
    """
    connection = connections[DEFAULT_DB_ALIAS]
    if connection.vendor != "postgresql":
        return connection.cursor()
    connection.ensure_connection()
    if connection.queries_logged:
        # Django can log only the statements of its own cursors.
        return connection.cursor()
    return CursorWrapper(psycopg.Cursor(connection.connection), connection)


def all_rows(sql: str, *parameters: Any) -> list[Sequence[Any]]:
    with frequent_cursor() as cursor:
        cursor.execute(sql, parameters)
        return list(cursor.fetchall())


def first_row(sql: str, *parameters: Any) -> Sequence[Any] | None:
    return next(iter(all_rows(sql, *parameters)), None)


def drop_dead_connection() -> None:
    """If the server has closed this thread's connection, let the next query open a new one."""
    connection = connections[DEFAULT_DB_ALIAS]
    if connection.connection is not None and not connection.is_usable():
        connection.close()


class Columns(Generic[Row]):
    """Builds a model from a hand-written SELECT of all its columns, so no new field is missed.

    `Manager.raw` works out the columns on each call, which took two fifths of an action's CPU.
    """

    def __init__(self, model: type[Row]) -> None:
        self.model = model
        self.fields = [
            field
            for field in model._meta.get_fields()
            if isinstance(field, models.Field) and not field.many_to_many
        ]
        self.names = [field.attname for field in self.fields]
        self.readers = [_reader_of(field) for field in self.fields]
        self.sql = ", ".join(f'{model._meta.db_table}."{field.column}"' for field in self.fields)

    def build(self, row: Sequence[Any], *after: "Columns[Any]") -> Row:
        """From the start of a row, or from what follows other models' columns."""
        values = row[sum(len(columns.fields) for columns in after) :]
        pairs = zip(self.readers, values, strict=False)
        read = [reader(value) if reader and value is not None else value for reader, value in pairs]
        return self.model.from_db(DEFAULT_DB_ALIAS, self.names, read)


def _reader_of(field: "models.Field[Any, Any]") -> Callable[[Any], Any] | None:
    """For the types that a database driver does not give as the model holds them."""
    if isinstance(field, models.ForeignKey):
        return _reader_of(field.target_field)
    if isinstance(field, models.JSONField):
        return json.loads
    if isinstance(field, models.DateTimeField):
        return _in_utc
    return field.to_python if isinstance(field, models.UUIDField) else None


def _in_utc(moment: datetime) -> datetime:
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


# What reviews have in common, which saves a sixth of each. Stored values need it: never change it.
COMMON_JSON = (
    b'"mark":"slip""mark":"blunder""mark":"fine""verdict":"lost"},{"better":null,"choice":null,'
    b'"odds":1.0,"verdict":"winnable"},{"better":null,"choice":{"at_stake":0.0,"best":["KH-4"],'
    b'"best_odds":0.,"given_up":0.0,"mark":"best","odds":0.'
)


# The web server imports this before the settings have made fields subscriptable.
class CompressedJSONField(models.BinaryField):  # type: ignore[type-arg]
    """For JSON that no query looks into. PostgreSQL compresses none under 2 kB, and SQLite none."""

    def get_prep_value(self, value: Any) -> bytes | None:
        if value is None:
            return None
        text = json.dumps(value, separators=(",", ":"), sort_keys=True)
        compressor = zlib.compressobj(9, zdict=COMMON_JSON)
        return compressor.compress(text.encode()) + compressor.flush()

    def from_db_value(self, value: bytes | None, *_: Any) -> Any:
        if value is None:
            return None
        return json.loads(zlib.decompressobj(zdict=COMMON_JSON).decompress(value))

    def to_python(self, value: Any) -> Any:
        """Backups hold the JSON itself."""
        return value


@dataclass(frozen=True)
class AdvisoryLock:
    """Held until the transaction ends. On SQLite a transaction has the whole file already."""

    key: int

    def share(self) -> None:
        self._call("pg_advisory_xact_lock_shared")

    def take_alone(self) -> None:
        self._call("pg_advisory_xact_lock")

    def _call(self, function: str) -> None:
        connection = connections[DEFAULT_DB_ALIAS]
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute(f"SELECT {function}(%s)", [self.key])
