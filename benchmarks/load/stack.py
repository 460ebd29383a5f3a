"""A scratch site on loopback, with production's defaults."""

import signal
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psutil

from tests.support.servers import Postgresql, Redis, wait_until
from tests.support.site import Site

SETTLED = """
from django.conf import settings
from games.deals import pool
full = min(pool.levels().values()) >= settings.YUKON_POOL_SIZE
result = full and not Deal.objects.filter(hints_pending=True).exists()
"""


@contextmanager
def running_site(embedded: bool, hung_redis: bool = False, **variables: str) -> Iterator[Site]:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        redis = Redis()
        if not embedded:
            variables["DATABASE_URL"] = stack.enter_context(Postgresql()).url
            variables["REDIS_URL"] = stack.enter_context(redis).url
        site = stack.enter_context(Site(folder, **{"YUKON_POOL_SIZE": ""} | variables))
        wait_until(lambda: site.python(SETTLED), "the workers to fill the pools", 300)
        if hung_redis and not embedded:
            redis.process.send_signal(signal.SIGSTOP)
        yield site


def processes(site: Site, word: str = "") -> list[psutil.Process]:
    """The site's processes whose command line, or whose parent's, has the word."""
    children = psutil.Process(site.process.pid).children()
    chosen = [child for child in children if word in " ".join(child.cmdline())]
    return [process for child in chosen for process in (child, *child.children(recursive=True))]


def cpu_seconds(group: list[psutil.Process]) -> float:
    return sum(times.user + times.system for times in (process.cpu_times() for process in group))
