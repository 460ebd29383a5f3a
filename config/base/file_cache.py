"""A cache that the processes of one machine share, in an SQLite file of its own."""

import random
import sqlite3
import threading
import time
from pathlib import Path

SWEEP_CHANCE = 0.001
SCHEMA = """
    PRAGMA journal_mode=WAL;
    PRAGMA synchronous=OFF;
    CREATE TABLE IF NOT EXISTS entry (key TEXT PRIMARY KEY, value, expires REAL) WITHOUT ROWID;
"""


class FileStore:
    """Django's file and database caches cannot count atomically, which rate limits need."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.per_thread = threading.local()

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

    def clear(self) -> None:
        self._run("DELETE FROM entry")

    def _run(self, sql: str, *parameters: object) -> list[tuple[bytes]]:
        connection = self._connection()
        if random.random() < SWEEP_CHANCE:
            connection.execute("DELETE FROM entry WHERE expires <= ?", [time.time()])
        return connection.execute(sql, parameters).fetchall()

    def _connection(self) -> sqlite3.Connection:
        connection: sqlite3.Connection | None = getattr(self.per_thread, "connection", None)
        if connection is None:
            connection = sqlite3.connect(self.path, timeout=10, isolation_level=None)
            connection.executescript(SCHEMA)
            self.per_thread.connection = connection
        return connection
