"""Times requests on a database of a million results.

It starts a PostgreSQL server of its own, unless DATABASE_URL names an empty database, or one
that an earlier run has filled.
"""

import argparse
import gc
import os
import sys
import time
from contextlib import ExitStack
from tempfile import TemporaryDirectory

import django

from tests.support.servers import Postgresql


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.leaderboards", description=__doc__)
    parser.add_argument("--requests", type=int, default=200, help="for each case (default 200)")
    requests = parser.parse_args().requests
    if requests < 2:
        parser.error("--requests must be at least 2.")
    with ExitStack() as stack:
        if not os.environ.get("DATABASE_URL"):
            if not Postgresql.is_installed():
                sys.exit(Postgresql.MISSING)
            os.environ["DATABASE_URL"] = stack.enter_context(Postgresql()).url
        os.environ.pop("REDIS_URL", None)
        os.environ.update(
            DJANGO_SETTINGS_MODULE="config.settings",
            YUKON_DATA_DIR=stack.enter_context(TemporaryDirectory()),
            YUKON_RATE_LIMITS="off",
        )
        django.setup()
        sys.exit(0 if _fill_and_time(requests) else 1)


def _fill_and_time(requests: int) -> bool:
    # These import models, which needs Django to be set up.
    from benchmarks.leaderboards import data, measure

    if not data.is_filled():
        if not data.is_empty():
            sys.exit("This database is in use. Give the benchmark an empty one.")
        print("Filling the database, which takes a few minutes.", flush=True)
        started = time.monotonic()
        data.fill()
        print(f"Filled in {time.monotonic() - started:.0f} s.")
    # As in a web process, so that no request pays for a collection through all of Django.
    gc.freeze()
    return measure.report(requests)


if __name__ == "__main__":
    main()
