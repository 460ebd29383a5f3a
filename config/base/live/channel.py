"""Carries events from any process to every web process: through Redis, or else a shared file."""

import asyncio
import random
import time
from collections.abc import AsyncIterator
from functools import cache, partial

from django.conf import settings
from django.utils.crypto import salted_hmac
from redis import asyncio as async_redis

from config.base.stores.redis_or_file import redis_client, redis_or_file
from config.base.stores.scratch_file import ScratchFile

SCHEMA = "CREATE TABLE IF NOT EXISTS event (id INTEGER PRIMARY KEY, message TEXT)"
# An id is a time, so ids keep rising even when a damaged file is replaced.
APPEND = "INSERT INTO event SELECT max(?, coalesce(max(id), 0) + 1), ? FROM event"
KEPT_NS = 30 * 10**9
SWEEP_CHANCE = 0.01
PING_SECONDS = 1


class Channel:
    def __init__(self) -> None:
        # Redis shares channels between its databases, so two sites on one server need two names.
        self.name = "live:" + salted_hmac("live", "", algorithm="sha256").hexdigest()[:12]
        self.redis = redis_client(settings.REDIS_URL, settings.REDIS_TIMEOUT_SECONDS)
        self.file = ScratchFile(settings.YUKON_DATA_DIR / "events.sqlite3", SCHEMA)

    def send(self, message: str) -> None:
        on_redis = partial(self.redis.publish, self.name, message) if self.redis else None
        redis_or_file(on_redis, partial(self._append, message))

    def last_in_file(self) -> int:
        return int(self.file.run("SELECT coalesce(max(id), 0) FROM event")[0][0])

    def read_file(self, after: int) -> list[tuple[int, str]]:
        return self.file.run("SELECT id, message FROM event WHERE id > ? ORDER BY id", after)

    async def read_redis(self) -> AsyncIterator[bytes | None]:
        """Messages, and None for each sign of life. Raises when Redis fails or hangs."""
        client = async_redis.Redis.from_url(settings.REDIS_URL)
        async with client, client.pubsub() as listener:
            await asyncio.wait_for(listener.subscribe(self.name), PING_SECONDS)
            while True:
                async with asyncio.timeout(2 * PING_SECONDS):
                    while not (reply := await listener.get_message(timeout=PING_SECONDS)):
                        await listener.ping()
                yield reply["data"] if reply["type"] == "message" else None

    def _append(self, message: str) -> None:
        now = time.time_ns()
        self.file.run(APPEND, now, message)
        if random.random() < SWEEP_CHANCE:
            self.file.run("DELETE FROM event WHERE id < ?", now - KEPT_NS)


@cache
def channel() -> Channel:
    return Channel()
