"""An SQLite file that one machine's processes share, for what may be lost.

It never fails its caller. A damaged file is replaced by an empty one, and while no file can be
written, as on a full disk, each thread keeps its own rows in memory.
"""

import fcntl
import os
import sqlite3
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

from config.base.stores.breaker import Breaker

SETTINGS = "PRAGMA journal_mode=WAL; PRAGMA synchronous=OFF;"
DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class ScratchFile(threading.local):
    """Each thread has its own connection."""

    def __init__(self, path: Path, schema: str) -> None:
        self.path = path
        self.schema = schema
        self.breaker = Breaker(str(path))
        self.file: sqlite3.Connection | None = None
        self.opened_as = (0, 0)
        self.memory = sqlite3.connect(":memory:", isolation_level=None)
        self.memory.executescript(schema)

    def run(self, sql: str, *parameters: object) -> list[Any]:
        """The rows that one statement gives."""
        if not self.breaker.is_resting:
            try:
                return self._run_on_file(sql, parameters)
            except (sqlite3.DatabaseError, OSError) as error:
                self.breaker.trip(error)
        return self.memory.execute(sql, parameters).fetchall()

    def _run_on_file(self, sql: str, parameters: tuple[object, ...]) -> list[Any]:
        try:
            return self._connection().execute(sql, parameters).fetchall()
        except sqlite3.DatabaseError as error:
            # The low byte is the kind of error; the rest is its detail.
            if error.sqlite_errorcode & 0xFF not in DAMAGED:
                raise
        return self._open(replacing=True).execute(sql, parameters).fetchall()

    def _connection(self) -> sqlite3.Connection:
        if self.file and self.opened_as == self._identity():
            return self.file
        return self._open()

    def _identity(self) -> tuple[int, int]:
        """Changes in a forked worker, and when another process has replaced the file."""
        with suppress(FileNotFoundError):
            return os.getpid(), self.path.stat().st_ino
        return os.getpid(), 0

    def _open(self, replacing: bool = False) -> sqlite3.Connection:
        # Switching a new file to WAL does not wait for a rival, so openers take turns.
        with self.path.with_suffix(".lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if replacing and self.opened_as == self._identity():
                for ending in ("", "-wal", "-shm"):
                    Path(f"{self.path}{ending}").unlink(missing_ok=True)
            self.file = None
            file = sqlite3.connect(self.path, timeout=2, isolation_level=None)
            self.opened_as = self._identity()
            file.executescript(SETTINGS + self.schema)
        self.file = file
        return file
