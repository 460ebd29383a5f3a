"""Signs of life from the workers and the scheduler."""

import time
from contextlib import suppress
from datetime import datetime, timedelta

from django.conf import settings
from django.core.cache import cache
from django.utils import timezone

PROCESSES = ("hints", "bulk", "scheduler")
INTERVAL_SECONDS = 5
SILENT_AFTER_SECONDS = 3 * INTERVAL_SECONDS


def record(process: str) -> None:
    """The cache tells the whole site; the file tells this container's health check."""
    cache.set(f"heartbeat:{process}", timezone.now(), None)
    # On a full disk, the health check is right to fail, but the process must go on.
    with suppress(OSError):
        (settings.YUKON_DATA_DIR / f"alive-{process}").touch()


def last_seen() -> dict[str, datetime | None]:
    return {process: cache.get(f"heartbeat:{process}") for process in PROCESSES}


def is_recent(seen: datetime | None) -> bool:
    return seen is not None and timezone.now() - seen < timedelta(seconds=SILENT_AFTER_SECONDS)


def is_alive(process: str) -> bool:
    return is_recent(last_seen()[process])


def is_any_running() -> bool:
    """A recent sign may be a stopped process's last, so this waits until it is renewed or old."""
    before = last_seen()
    for _ in range(SILENT_AFTER_SECONDS):
        if not any(map(is_recent, before.values())):
            break
        time.sleep(1)
        if last_seen() != before:
            return True
    return False
