"""A scratch site on loopback, with production's defaults."""

import signal
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

import psutil

from tests.support.servers import Postgresql, Redis, wait_until
from tests.support.site import ROOT, Site, processes

IDLE_SECONDS, IDLE_CORES = 4, 0.03
CROWD_DATA = "tests.support.crowd_data"


def is_first_release(checkout: Path) -> bool:
    return not (checkout / "tests/support/inside.py").exists()


class Stack(Site):
    """A site with its servers, run from this checkout or from another that ./run has set up."""

    postgresql: Postgresql | None = None
    redis: Redis | None = None
    crowd_data = CROWD_DATA

    def use_checkout(self, checkout: Path) -> None:
        """Calls then run that checkout's own test helpers, which know its modules."""
        self.command = (str(checkout / ".venv/bin/yukon"),)
        self.root = checkout
        self.inside = (
            str(checkout / ".venv/bin/python"),
            "-P",
            str(ROOT / "tests/support/inside.py"),
        )
        if is_first_release(checkout):
            self.environment["PYTHONPATH"] = str(Path(__file__).parent / "first_release")
            self.crowd_data = "crowd_data"

    def call(self, function: str, *arguments: object) -> Any:
        return super().call(function.replace(CROWD_DATA, self.crowd_data), *arguments)

    def cpu_by_part(self) -> dict[str, float]:
        parts = {"web": processes(self, "granian"), "Celery": processes(self, "celery")}
        if self.postgresql and self.redis:
            number = (self.postgresql.folder / "data" / "postmaster.pid").read_text().split()[0]
            server = psutil.Process(int(number))
            parts["PostgreSQL"] = [server, *server.children()]
            parts["Redis"] = [psutil.Process(self.redis.process.pid)]
        return {name: cpu_seconds(group) for name, group in parts.items()}

    def workers_are_idle(self) -> bool:
        before = self.cpu_by_part()["Celery"]
        time.sleep(IDLE_SECONDS)
        return self.cpu_by_part()["Celery"] - before < IDLE_SECONDS * IDLE_CORES


@contextmanager
def running_site(
    embedded: bool, hung_redis: bool = False, checkout: Path | None = None, **variables: str
) -> Iterator[Stack]:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        site = Stack(folder, **{"YUKON_POOL_SIZE": ""} | variables)
        if checkout:
            site.use_checkout(checkout.resolve())
        if not embedded:
            site.postgresql = stack.enter_context(Postgresql())
            site.redis = stack.enter_context(Redis())
            site.environment |= {"DATABASE_URL": site.postgresql.url, "REDIS_URL": site.redis.url}
        stack.enter_context(site)
        wait_until(site.workers_are_idle, "the workers to fill the pools", 600)
        if hung_redis and site.redis:
            site.redis.process.send_signal(signal.SIGSTOP)
        yield site


def cpu_seconds(group: list[psutil.Process]) -> float:
    """With the time of their children that have ended."""
    seconds = 0.0
    for process in group:
        # A connection's process may end meanwhile, and then counts as a child.
        with suppress(psutil.NoSuchProcess):
            seconds += sum(process.cpu_times()[:4])
    return seconds
