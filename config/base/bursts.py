"""Whether requests are queueing, and the results that many readers share so that fewer do."""

import time
from collections.abc import Callable
from datetime import UTC, datetime
from typing import TypeVar
from uuid import uuid4

from django.core.cache import cache
from django.db import transaction

from config.base.live import publish, publish_at

Value = TypeVar("Value")

# A request that waits this long for a thread is a sign of a burst.
LONG_WAIT_SECONDS = 0.02
BURST_SECONDS = 5
BURST_KEY = "requests are queueing"
EDITION_KEY = "edition of shared reads"


class BurstDetector:
    """One for each web process. It tells the other processes at most once a second."""

    def __init__(self) -> None:
        self.told_at = 0.0

    def request_began(self, arrived_at: float) -> None:
        """`arrived_at` is a time of `time.monotonic`."""
        now = time.monotonic()
        if now - arrived_at > LONG_WAIT_SECONDS and now - self.told_at > 1:
            self.told_at = now
            cache.set(BURST_KEY, True, BURST_SECONDS)


def in_burst() -> bool:
    return bool(cache.get(BURST_KEY))


def shared(name: str, read: Callable[[], Value]) -> Value:
    """What `read` gave any process in this second of the clock, unless it is forgotten since."""
    key = f"shared:{cache.get(EDITION_KEY)}:{int(time.time())}:{name}"
    value: Value | None = cache.get(key)
    if value is None:
        value = read()
        cache.set(key, value, 1)
    return value


def forget_shared() -> None:
    """Call before `publish`. It acts again at the commit, as a read until then sees old rows."""

    def forget() -> None:
        cache.set(EDITION_KEY, uuid4().hex, None)

    forget()
    transaction.on_commit(forget)


def publish_shared(topic: str) -> None:
    """For a change that many make at once. In a burst, it shows from the next second."""
    if in_burst():
        transaction.on_commit(lambda: publish_at(topic, _next_second()))
    else:
        forget_shared()
        publish(topic)


def _next_second() -> datetime:
    return datetime.fromtimestamp(int(time.time()) + 1, UTC)
