"""Cache entries in a file that one machine's processes share."""

import random
import time
from pathlib import Path

from config.base.stores.scratch_file import ScratchFile

SWEEP_CHANCE = 0.001
SCHEMA = (
    "CREATE TABLE IF NOT EXISTS entry (key TEXT PRIMARY KEY, value, expires REAL) WITHOUT ROWID"
)


class FileStore:
    """Django's file and database caches cannot count atomically, which rate limits need."""

    def __init__(self, path: Path) -> None:
        self.run = ScratchFile(path, SCHEMA).run

    def get(self, key: str) -> bytes | int | None:
        rows = self.run("SELECT value FROM entry WHERE key = ? AND expires > ?", key, time.time())
        return rows[0][0] if rows else None

    def set(self, key: str, value: bytes | int, seconds: float) -> None:
        self._sweep_sometimes()
        self.run("REPLACE INTO entry VALUES (?, ?, ?)", key, value, time.time() + seconds)

    def add(self, key: str, value: bytes | int, seconds: float) -> bool:
        now = time.time()
        sql = """INSERT INTO entry VALUES (?, ?, ?) ON CONFLICT (key) DO UPDATE
                 SET value = excluded.value, expires = excluded.expires WHERE expires <= ?
                 RETURNING 1"""
        return bool(self.run(sql, key, value, now + seconds, now))

    def touch(self, key: str, seconds: float) -> bool:
        now = time.time()
        sql = "UPDATE entry SET expires = ? WHERE key = ? AND expires > ? RETURNING 1"
        return bool(self.run(sql, now + seconds, key, now))

    def delete(self, key: str) -> bool:
        rows = self.run("DELETE FROM entry WHERE key = ? RETURNING expires", key)
        return bool(rows and rows[0][0] > time.time())

    def increase(self, key: str, amount: int) -> int | None:
        sql = """UPDATE entry SET value = value + ?
                 WHERE key = ? AND expires > ? AND typeof(value) = 'integer' RETURNING value"""
        rows = self.run(sql, amount, key, time.time())
        return rows[0][0] if rows else None

    def count(self, key: str, seconds: float, amount: int) -> int:
        self._sweep_sometimes()
        sql = """INSERT INTO entry VALUES (?1, ?2, ?3 + ?4) ON CONFLICT (key) DO UPDATE
                 SET value = iif(expires > ?3, value + ?2, ?2),
                     expires = iif(expires > ?3, expires, ?3 + ?4)
                 RETURNING value"""
        return int(self.run(sql, key, amount, time.time(), seconds)[0][0])

    def clear(self) -> None:
        self.run("DELETE FROM entry")

    def _sweep_sometimes(self) -> None:
        if random.random() < SWEEP_CHANCE:
            self.run("DELETE FROM entry WHERE expires <= ?", time.time())
