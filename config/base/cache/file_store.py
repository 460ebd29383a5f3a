"""A cache that the processes of one machine share, in an SQLite file of its own."""

import fcntl
import os
import random
import sqlite3
import time
from pathlib import Path

SWEEP_CHANCE = 0.001
SCHEMA = """
    PRAGMA journal_mode=WAL;
    PRAGMA synchronous=OFF;
    CREATE TABLE IF NOT EXISTS entry (key TEXT PRIMARY KEY, value, expires REAL) WITHOUT ROWID;
    CREATE TABLE IF NOT EXISTS total (key TEXT PRIMARY KEY, amount REAL) WITHOUT ROWID;
"""


class FileStore:
    """Django's file and database caches cannot count atomically, which rate limits need."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.connection: sqlite3.Connection | None = None
        self.owner = 0

    def get(self, key: str) -> bytes | None:
        rows = self._run("SELECT value FROM entry WHERE key = ? AND expires > ?", key, time.time())
        return rows[0][0] if rows else None

    def set(self, key: str, value: bytes, seconds: float) -> None:
        self._run("REPLACE INTO entry VALUES (?, ?, ?)", key, value, time.time() + seconds)

    def add(self, key: str, value: bytes, seconds: float) -> bool:
        now = time.time()
        sql = """INSERT INTO entry VALUES (?, ?, ?) ON CONFLICT (key) DO UPDATE
                 SET value = excluded.value, expires = excluded.expires WHERE expires <= ?
                 RETURNING 1"""
        return bool(self._run(sql, key, value, now + seconds, now))

    def delete(self, key: str) -> bool:
        return bool(self._run("DELETE FROM entry WHERE key = ? RETURNING 1", key))

    def count(self, key: str, seconds: float) -> int:
        sql = """INSERT INTO entry VALUES (?, 1, ?) ON CONFLICT (key) DO UPDATE
                 SET value = value + 1 RETURNING value"""
        return int(self._run(sql, key, time.time() + seconds)[0][0])

    def add_to_totals(self, amounts: dict[str, float]) -> None:
        sql = """INSERT INTO total VALUES (?, ?) ON CONFLICT (key) DO UPDATE
                 SET amount = amount + excluded.amount"""
        self._connection().executemany(sql, amounts.items())

    def totals(self) -> dict[str, float]:
        return dict(self._connection().execute("SELECT key, amount FROM total"))

    def clear(self) -> None:
        self._connection().executescript("DELETE FROM entry; DELETE FROM total")

    def _run(self, sql: str, *parameters: object) -> list[tuple[bytes]]:
        connection = self._connection()
        if random.random() < SWEEP_CHANCE:
            connection.execute("DELETE FROM entry WHERE expires <= ?", [time.time()])
        return connection.execute(sql, parameters).fetchall()

    def _connection(self) -> sqlite3.Connection:
        """Django gives each thread its own cache object, but a forked worker inherits one."""
        if self.connection is None or self.owner != os.getpid():
            self.connection = None
            self.connection, self.owner = _open(self.path), os.getpid()
        return self.connection


def _open(path: Path) -> sqlite3.Connection:
    # Switching a new file to WAL does not wait for a rival, so openers take turns.
    with path.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        connection = sqlite3.connect(path, timeout=10, isolation_level=None)
        connection.executescript(SCHEMA)
    return connection
