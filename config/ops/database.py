"""Migrates the database, and analyses SQLite."""

import fcntl
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager

from celery import shared_task
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DEFAULT_DB_ALIAS, OperationalError, connection, connections
from django.db.migrations.executor import MigrationExecutor

ADVISORY_LOCK = int.from_bytes(b"yukon")
# The first with RETURNING.
OLDEST_SQLITE = (3, 35)


def migrate_if_needed() -> None:
    _refuse_old_sqlite()
    try:
        with _one_at_a_time():
            executor = MigrationExecutor(connection)
            if executor.migration_plan(executor.loader.graph.leaf_nodes()):
                sys.stderr.write("Preparing the database ...\n")
                call_command("migrate", verbosity=0, interactive=False)
    except OperationalError as error:
        setting = "DATABASE_URL" if connection.vendor == "postgresql" else "YUKON_DATA_DIR"
        cause = str(error).splitlines()[0]
        raise CommandError(f"Cannot use the database (see {setting}): {cause}") from None


def _refuse_old_sqlite() -> None:
    """Without Redis the cache is in SQLite too."""
    needed = connection.vendor == "sqlite" or not settings.REDIS_URL
    if needed and sqlite3.sqlite_version_info < OLDEST_SQLITE:
        oldest = ".".join(map(str, OLDEST_SQLITE))
        raise CommandError(
            f"Yukon needs SQLite {oldest} or newer, and this Python has {sqlite3.sqlite_version}. "
            "Use another Python, or set DATABASE_URL and REDIS_URL."
        )


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    with (
        (settings.YUKON_DATA_DIR / "migrate.lock").open("w") as lock,
        closing(connections.create_connection(DEFAULT_DB_ALIAS)) as holder,
        closing(connection),
    ):
        fcntl.flock(lock, fcntl.LOCK_EX)
        if holder.vendor == "postgresql":
            # A transaction's lock, since a pooler keeps a session's after its client has left.
            # Migrations commit as they go, so that transaction has a connection of its own.
            holder.set_autocommit(False)
            with holder.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [ADVISORY_LOCK])
        yield


@shared_task
def analyse_database() -> None:
    """Without statistics SQLite picks its indexes by guessing. PostgreSQL gathers its own."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            # It holds the write lock, so it reads only so many rows of each index.
            cursor.execute("PRAGMA analysis_limit = 10000")
            cursor.execute("ANALYZE")
