"""python -m benchmarks.load.log_migration: how long the upgrade from 2.0.0 takes to pack logs."""

import tempfile
from pathlib import Path

from tests.support.servers import Postgresql
from tests.support.site import Site

GAMES, ACTIONS_EACH = 10_000, 100


def measure(name: str, **variables: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        site = Site(Path(folder), **variables)
        site.call("tests.support.old_logs.fill", [ACTIONS_EACH] * GAMES)
        seconds, cpu = site.call("tests.support.old_logs.migrate")
        whole = site.call("tests.support.old_logs.count_whole")
    print(f"{name}: {seconds:.0f} s, {cpu:.0f} s of them Python's CPU; {whole:,} games are whole")


def main() -> None:
    print(f"{GAMES:,} games with reviews, and {GAMES * ACTIONS_EACH:,} actions")
    measure("SQLite")
    with Postgresql() as server:
        measure("PostgreSQL", DATABASE_URL=server.url)


if __name__ == "__main__":
    main()
