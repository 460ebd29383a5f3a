"""A scratch site on loopback, with production's defaults."""

import signal
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

import psutil

from tests.support.servers import Postgresql, Redis, wait_until
from tests.support.site import Site


@contextmanager
def running_site(embedded: bool, hung_redis: bool = False, **variables: str) -> Iterator[Site]:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        redis = Redis()
        if not embedded:
            variables["DATABASE_URL"] = stack.enter_context(Postgresql()).url
            variables["REDIS_URL"] = stack.enter_context(redis).url
        site = stack.enter_context(Site(folder, **{"YUKON_POOL_SIZE": ""} | variables))
        is_ready = partial(site.call, "tests.support.site_data.workers_are_done")
        wait_until(is_ready, "the workers to fill the pools", 300)
        if hung_redis and not embedded:
            redis.process.send_signal(signal.SIGSTOP)
        yield site


def cpu_seconds(group: list[psutil.Process]) -> float:
    return sum(times.user + times.system for times in (process.cpu_times() for process in group))
