"""The cache: Redis when there is one and it answers, else a file on this machine."""

import os
import pickle
from collections.abc import Callable
from typing import Any, TypeVar, cast

from django.core.cache import cache
from django.core.cache.backends.base import DEFAULT_TIMEOUT, BaseCache
from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

from config.base.breaker import broker_and_cache
from config.base.cache.file_store import FileStore

Result = TypeVar("Result")

# The cache holds nothing that must last, so even "for ever" ends.
LONGEST_SECONDS = 30 * 24 * 3600
TOTALS_KEY = ":1:totals"


class RedisStore:
    def __init__(self, url: str, timeout: float) -> None:
        self.client = Redis.from_url(
            url, socket_timeout=timeout, socket_connect_timeout=timeout, retry=Retry(NoBackoff(), 0)
        )

    def get(self, key: str) -> bytes | None:
        value = self.client.get(key)
        return value if isinstance(value, bytes) else None

    def set(self, key: str, value: bytes, seconds: float) -> None:
        self.client.set(key, value, px=_milliseconds(seconds))

    def add(self, key: str, value: bytes, seconds: float) -> bool:
        return bool(self.client.set(key, value, px=_milliseconds(seconds), nx=True))

    def delete(self, key: str) -> bool:
        return bool(self.client.delete(key))

    def count(self, key: str, seconds: float) -> int:
        total = int(self.client.incr(key))
        if total == 1:
            self.client.pexpire(key, _milliseconds(seconds))
        return total

    def add_to_totals(self, amounts: dict[str, float]) -> None:
        pipeline = self.client.pipeline(transaction=False)
        for key, amount in amounts.items():
            pipeline.hincrbyfloat(TOTALS_KEY, key, amount)
        pipeline.execute()

    def totals(self) -> dict[str, float]:
        stored = self.client.hgetall(TOTALS_KEY)
        return {os.fsdecode(key): float(amount) for key, amount in stored.items()}

    def clear(self) -> None:
        # The queues share this Redis, so only the cache's own keys go.
        for key in self.client.scan_iter(":1:*"):
            self.client.delete(key)


def _milliseconds(seconds: float) -> int:
    return max(1, int(seconds * 1000))


class SharedCache(BaseCache):
    def __init__(self, url: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        self.file = FileStore(params["OPTIONS"]["file"])
        self.redis = RedisStore(url, params["OPTIONS"]["timeout"]) if url else None

    def get(self, key: str, default: Any = None, version: int | None = None) -> Any:
        value = self._use(lambda store: store.get(self.make_key(key, version)))
        return default if value is None else pickle.loads(value)

    def set(
        self, key: str, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None
    ) -> None:
        entry = self._entry(key, value, timeout, version)
        self._use(lambda store: store.set(*entry))

    def add(
        self, key: str, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None
    ) -> bool:
        entry = self._entry(key, value, timeout, version)
        return self._use(lambda store: store.add(*entry))

    def delete(self, key: str, version: int | None = None) -> bool:
        return self._use(lambda store: store.delete(self.make_key(key, version)))

    def count(self, key: str, seconds: float) -> int:
        """Add one to a counter, atomically, and return it. It is dropped after `seconds`."""
        return self._use(lambda store: store.count(self.make_key(key), seconds))

    def add_to_totals(self, amounts: dict[str, float]) -> None:
        """Add to running totals that never expire."""
        self._use(lambda store: store.add_to_totals(amounts))

    def totals(self) -> dict[str, float]:
        return self._use(lambda store: store.totals())

    def clear(self) -> None:
        self._use(lambda store: store.clear())

    def _entry(
        self, key: str, value: Any, timeout: Any, version: int | None
    ) -> tuple[str, bytes, float]:
        seconds = self.default_timeout if timeout is DEFAULT_TIMEOUT else timeout
        lifetime = LONGEST_SECONDS if seconds is None else seconds
        return self.make_key(key, version), pickle.dumps(value), lifetime

    def _use(self, operation: Callable[[RedisStore | FileStore], Result]) -> Result:
        if self.redis and not broker_and_cache.is_resting:
            try:
                return operation(self.redis)
            except RedisError as error:
                broker_and_cache.trip(error)
        return operation(self.file)


shared_cache = cast(SharedCache, cache)
