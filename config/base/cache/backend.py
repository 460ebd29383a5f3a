"""Django's cache, on Redis when there is one and it answers, else on a file on this machine."""

import pickle
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar, cast

from django.core.cache import cache
from django.core.cache.backends.base import DEFAULT_TIMEOUT, BaseCache

from config.base.cache.file_store import FileStore
from config.base.cache.redis_store import RedisStore
from config.base.stores.redis_or_file import redis_client, redis_or_file

Result = TypeVar("Result")

# The cache holds nothing that must last, so even "for ever" ends.
LONGEST_SECONDS = 30 * 24 * 3600
STORED_AS_NUMBERS = range(-(2**63), 2**63)


class SharedCache(BaseCache):
    def __init__(self, url: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        self.file = FileStore(params["OPTIONS"]["file"])
        client = redis_client(url, params["OPTIONS"]["timeout"])
        self.redis = RedisStore(client) if client else None

    def get(self, key: str, default: Any = None, version: int | None = None) -> Any:
        value = self._use(lambda store: store.get(self.make_key(key, version)))
        if value is None:
            return default
        try:
            return value if isinstance(value, int) else pickle.loads(value)
        except Exception:
            # Damaged bytes can raise anything, and so can a class that a release has moved.
            return default

    def set(
        self, key: str, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None
    ) -> None:
        entry = self.make_key(key, version), _encode(value), self._seconds(timeout)
        self._use(lambda store: store.set(*entry))

    def add(
        self, key: str, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None
    ) -> bool:
        entry = self.make_key(key, version), _encode(value), self._seconds(timeout)
        return self._use(lambda store: store.add(*entry))

    def touch(self, key: str, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None) -> bool:
        entry = self.make_key(key, version), self._seconds(timeout)
        return self._use(lambda store: store.touch(*entry))

    def delete(self, key: str, version: int | None = None) -> bool:
        return self._use(lambda store: store.delete(self.make_key(key, version)))

    def incr(self, key: str, delta: int = 1, version: int | None = None) -> int:
        total = self._use(lambda store: store.increase(self.make_key(key, version), delta))
        if total is None:
            raise ValueError(f"The cache has no number under {key!r}.")
        return total

    def count(self, key: str, seconds: float, amount: int = 1) -> int:
        """`add` and `incr` in one step: a counter that starts from 0 and lasts for `seconds`."""
        return self._use(lambda store: store.count(self.make_key(key), seconds, amount))

    def clear(self) -> None:
        self._use(lambda store: store.clear())

    def _seconds(self, timeout: Any) -> float:
        seconds = self.default_timeout if timeout is DEFAULT_TIMEOUT else timeout
        return LONGEST_SECONDS if seconds is None else seconds

    def _use(self, operation: Callable[[RedisStore | FileStore], Result]) -> Result:
        on_redis = partial(operation, self.redis) if self.redis else None
        return redis_or_file(on_redis, partial(operation, self.file))


def _encode(value: Any) -> bytes | int:
    """Whole numbers stay numbers, so that a store can add to them."""
    return value if type(value) is int and value in STORED_AS_NUMBERS else pickle.dumps(value)


shared_cache = cast(SharedCache, cache)
