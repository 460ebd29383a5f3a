"""Brings the database's tables up to date."""

import fcntl
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor

ADVISORY_LOCK = int.from_bytes(b"yukon")


def migrate_if_needed() -> None:
    try:
        with _one_at_a_time():
            executor = MigrationExecutor(connection)
            if executor.migration_plan(executor.loader.graph.leaf_nodes()):
                sys.stderr.write("Preparing the database ...\n")
                call_command("migrate", verbosity=0, interactive=False)
    except OperationalError as error:
        raise CommandError(f"Cannot use the database: {str(error).splitlines()[0]}") from None


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    with (settings.YUKON_DATA_DIR / "migrate.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        try:
            if connection.vendor == "postgresql":
                with connection.cursor() as cursor:
                    cursor.execute("SELECT pg_advisory_lock(%s)", [ADVISORY_LOCK])
            yield
        finally:
            # Closing the connection gives up PostgreSQL's lock.
            connection.close()
