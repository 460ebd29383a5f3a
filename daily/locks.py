"""Locks that last until the transaction ends. accounts.locks gives their order.

On SQLite a transaction already has the whole file, so there they do nothing.
"""

from dataclasses import dataclass

from django.db import connection


@dataclass(frozen=True)
class SharedLock:
    """Any number of players hold it together; a change by staff waits to have it alone."""

    key: int

    def share(self) -> None:
        self._call("pg_advisory_xact_lock_shared")

    def take_alone(self) -> None:
        self._call("pg_advisory_xact_lock")

    def _call(self, function: str) -> None:
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute(f"SELECT {function}(%s)", [self.key])


# Shared to start a board; taken alone to make or change one.
SCHEDULE = SharedLock(int.from_bytes(b"schedule"))
# Shared to change one player's results; taken alone to void a board.
RESULTS = SharedLock(int.from_bytes(b"results"))
