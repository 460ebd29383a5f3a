"""Holds what all processes share and can afford to lose: cache entries, metrics and live events.

The store is Redis if REDIS_URL is set, and otherwise an SQLite file in the data folder. A failure
never reaches the caller: while the store is down, a read finds nothing and a write is dropped.
"""

import asyncio
import fcntl
import json
import logging
import os
import random
import sqlite3
import threading
import time
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

from django.conf import settings
from django.utils.crypto import salted_hmac
from redis import Redis, RedisError
from redis import asyncio as async_redis
from redis.backoff import NoBackoff
from redis.retry import Retry

logger = logging.getLogger(__name__)
Result = TypeVar("Result")

FAILURES = (RedisError, sqlite3.DatabaseError, OSError)
# Without this pause after a failure, every request would wait for a hung Redis to time out.
RETRY_SECONDS = 3
PING_SECONDS = 1

FILE_SCHEMA = """
    PRAGMA journal_mode=WAL;
    PRAGMA synchronous=OFF;
    CREATE TABLE IF NOT EXISTS entry (key TEXT PRIMARY KEY, value, expires REAL) WITHOUT ROWID;
    CREATE TABLE IF NOT EXISTS total (key TEXT PRIMARY KEY, amount REAL) WITHOUT ROWID;
    CREATE TABLE IF NOT EXISTS event (id INTEGER PRIMARY KEY, message TEXT);
"""
FILE_POLL_SECONDS = 0.1
EVENTS_KEPT_NS = 30 * 10**9
SWEEP_CHANCE = 0.002


class RedisStore:
    def __init__(self, url: str, timeout: float) -> None:
        self.url = url
        self.client = Redis.from_url(
            url, socket_timeout=timeout, socket_connect_timeout=timeout, retry=Retry(NoBackoff(), 0)
        )
        # Redis shares channels between its databases, so two sites on one server need two names.
        self.channel = "live:" + salted_hmac("live", "", algorithm="sha256").hexdigest()[:12]

    def get(self, key: str) -> bytes | None:
        return cast(bytes | None, self.client.get(key))

    def set(self, key: str, value: bytes, ms: int) -> None:
        self.client.set(key, value, px=ms)

    def add(self, key: str, value: bytes, ms: int) -> bool:
        return bool(self.client.set(key, value, px=ms, nx=True))

    def touch(self, key: str, ms: int) -> bool:
        return bool(self.client.pexpire(key, ms))

    def delete(self, key: str) -> bool:
        return bool(self.client.delete(key))

    def count(self, key: str, amount: int, ms: int) -> int:
        total = int(self.client.incr(key, amount))
        if total == amount:
            self.client.pexpire(key, ms)
        return total

    def clear(self) -> None:
        # The queues share this Redis, so only keys of Django's form go.
        for key in self.client.scan_iter(":*"):
            self.client.delete(key)

    def add_totals(self, amounts: dict[str, float]) -> None:
        pipeline = self.client.pipeline(transaction=False)
        for key, amount in amounts.items():
            pipeline.hincrbyfloat("metrics", key, amount)
        pipeline.execute()

    def totals(self) -> dict[str, float]:
        stored = self.client.hgetall("metrics")
        return {os.fsdecode(key): float(amount) for key, amount in stored.items()}

    def publish(self, message: str) -> None:
        self.client.publish(self.channel, message)

    async def listen(self) -> AsyncIterator[str | bytes | None]:
        """Each event from now on, and None for each sign of life. Raises one of FAILURES."""
        client = async_redis.Redis.from_url(self.url)
        async with client, client.pubsub() as listener:
            await asyncio.wait_for(listener.subscribe(self.channel), PING_SECONDS)
            while True:
                async with asyncio.timeout(2 * PING_SECONDS):
                    while not (reply := await listener.get_message(timeout=PING_SECONDS)):
                        await listener.ping()
                yield reply["data"] if reply["type"] == "message" else None


class FileStore(threading.local):
    """The same methods for one machine. Each thread has its own connection.

    Django's file and database caches cannot count atomically, which rate limits need.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.connection: sqlite3.Connection | None = None
        self.opened_as = (0, 0)

    def get(self, key: str) -> bytes | None:
        rows = self.run("SELECT value FROM entry WHERE key = ? AND expires > ?", key, time.time())
        return rows[0][0] if rows else None

    def set(self, key: str, value: bytes, ms: int) -> None:
        self._sweep_sometimes()
        self.run("REPLACE INTO entry VALUES (?, ?, ?)", key, value, time.time() + ms / 1000)

    def add(self, key: str, value: bytes, ms: int) -> bool:
        sql = """INSERT INTO entry VALUES (?1, ?2, ?3 + ?4) ON CONFLICT (key) DO UPDATE
                 SET value = ?2, expires = ?3 + ?4 WHERE expires <= ?3 RETURNING 1"""
        return bool(self.run(sql, key, value, time.time(), ms / 1000))

    def touch(self, key: str, ms: int) -> bool:
        sql = "UPDATE entry SET expires = ?2 + ?3 WHERE key = ?1 AND expires > ?2 RETURNING 1"
        return bool(self.run(sql, key, time.time(), ms / 1000))

    def delete(self, key: str) -> bool:
        rows = self.run("DELETE FROM entry WHERE key = ? RETURNING expires", key)
        return bool(rows and rows[0][0] > time.time())

    def count(self, key: str, amount: int, ms: int) -> int:
        self._sweep_sometimes()
        sql = """INSERT INTO entry VALUES (?1, ?2, ?3 + ?4) ON CONFLICT (key) DO UPDATE
                 SET value = iif(expires > ?3, value + ?2, ?2),
                     expires = iif(expires > ?3, expires, ?3 + ?4)
                 RETURNING value"""
        return int(self.run(sql, key, amount, time.time(), ms / 1000)[0][0])

    def clear(self) -> None:
        self.run("DELETE FROM entry")

    def add_totals(self, amounts: dict[str, float]) -> None:
        sql = """INSERT INTO total SELECT key, value FROM json_each(?) WHERE true
                 ON CONFLICT (key) DO UPDATE SET amount = amount + excluded.amount"""
        self.run(sql, json.dumps(amounts))

    def totals(self) -> dict[str, float]:
        return dict(self.run("SELECT key, amount FROM total"))

    def publish(self, message: str) -> None:
        self._sweep_sometimes()
        # An id is a time, so ids keep rising even when a damaged file is replaced.
        sql = "INSERT INTO event SELECT max(?, coalesce(max(id), 0) + 1), ? FROM event"
        self.run(sql, time.time_ns(), message)

    async def listen(self) -> AsyncIterator[str | bytes | None]:
        [(last,)] = self.run("SELECT coalesce(max(id), 0) FROM event")
        yield None
        while True:
            await asyncio.sleep(FILE_POLL_SECONDS)
            for number, message in self.run("SELECT * FROM event WHERE id > ? ORDER BY id", last):
                last = number
                yield message

    def run(self, sql: str, *parameters: object) -> list[Any]:
        """The rows of one statement. A file that a power cut damaged is replaced first."""
        try:
            is_open = self.opened_as == self._identity()
            connection = self.connection if self.connection and is_open else self._open()
            return connection.execute(sql, parameters).fetchall()
        except sqlite3.DatabaseError as error:
            # The low byte is the kind of error; the rest is its detail.
            if error.sqlite_errorcode & 0xFF not in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise
        return self._open(replace=True).execute(sql, parameters).fetchall()

    def _sweep_sometimes(self) -> None:
        if random.random() < SWEEP_CHANCE:
            self.run("DELETE FROM entry WHERE expires <= ?", time.time())
            self.run("DELETE FROM event WHERE id < ?", time.time_ns() - EVENTS_KEPT_NS)

    def _identity(self) -> tuple[int, int]:
        """Changes in a forked worker, and when another process has replaced the file."""
        with suppress(FileNotFoundError):
            return os.getpid(), self.path.stat().st_ino
        return os.getpid(), 0

    def _open(self, replace: bool = False) -> sqlite3.Connection:
        # Switching a new file to WAL fails at once if another process is doing the same.
        with self.path.with_suffix(".lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if replace and self.opened_as == self._identity():
                for ending in ("", "-wal", "-shm"):
                    Path(f"{self.path}{ending}").unlink(missing_ok=True)
            self.connection = None
            connection = sqlite3.connect(self.path, timeout=2, isolation_level=None)
            self.opened_as = self._identity()
            connection.executescript(FILE_SCHEMA)
        self.connection = connection
        return connection


class Store:
    def __init__(self, backend: RedisStore | FileStore) -> None:
        self.backend = backend
        self.down_until = 0.0

    @property
    def is_down(self) -> bool:
        return time.monotonic() < self.down_until

    def mark_down(self, error: Exception) -> None:
        self.down_until = time.monotonic() + RETRY_SECONDS
        logger.warning("The broker or cache is not answering: %r", error)

    def use(self, operation: Callable[[RedisStore | FileStore], Result], if_down: Result) -> Result:
        if not self.is_down:
            try:
                return operation(self.backend)
            except FAILURES as error:
                self.mark_down(error)
        return if_down


@cache
def store() -> Store:
    if settings.REDIS_URL:
        return Store(RedisStore(settings.REDIS_URL, settings.REDIS_TIMEOUT_SECONDS))
    return Store(FileStore(settings.YUKON_DATA_DIR / "cache.sqlite3"))
