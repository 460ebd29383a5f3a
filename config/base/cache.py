"""Django's cache, on the shared store. While that is down it behaves as an empty cache."""

import pickle
from typing import Any

from django.core.cache.backends.base import DEFAULT_TIMEOUT, BaseCache

from config.base.store import store

# The cache holds nothing that must last, so even "for ever" ends.
LONGEST_SECONDS = 30 * 24 * 3600


class SharedCache(BaseCache):
    def __init__(self, location: str, params: dict[str, Any]) -> None:
        super().__init__(params)

    def get(self, key: str, default: Any = None, version: int | None = None) -> Any:
        value = store().use(lambda backend: backend.get(self.make_key(key, version)), None)
        try:
            return default if value is None else pickle.loads(value)
        except Exception:
            # Damaged bytes can raise anything, and so can a class that a release has moved.
            return default

    def set(
        self, key: str, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None
    ) -> None:
        entry = self.make_key(key, version), pickle.dumps(value), self._ms(timeout)
        store().use(lambda backend: backend.set(*entry), None)

    def add(
        self, key: str, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None
    ) -> bool:
        entry = self.make_key(key, version), pickle.dumps(value), self._ms(timeout)
        # True while the store is down, or allauth would wait for its lock and refuse the login.
        return store().use(lambda backend: backend.add(*entry), True)

    def touch(self, key: str, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None) -> bool:
        entry = self.make_key(key, version), self._ms(timeout)
        return store().use(lambda backend: backend.touch(*entry), False)

    def delete(self, key: str, version: int | None = None) -> bool:
        return store().use(lambda backend: backend.delete(self.make_key(key, version)), False)

    def clear(self) -> None:
        store().use(lambda backend: backend.clear(), None)

    def _ms(self, timeout: Any) -> int:
        """At least 1, since Redis refuses less."""
        seconds = self.default_timeout if timeout is DEFAULT_TIMEOUT else timeout
        return max(1, int(1000 * (LONGEST_SECONDS if seconds is None else seconds)))
