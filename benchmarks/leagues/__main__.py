"""Times a league page's requests for 200 members who have all played every board of 366 days.

It uses a new SQLite file, or with --postgresql a server of its own.
"""

import argparse
import gc
import os
import sys
from contextlib import ExitStack
from tempfile import TemporaryDirectory

import django

from tests.support.servers import Postgresql


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.leagues", description=__doc__)
    parser.add_argument("--requests", type=int, default=100, help="for each case (default 100)")
    parser.add_argument("--postgresql", action="store_true")
    options = parser.parse_args()
    if options.requests < 2:
        parser.error("--requests must be at least 2.")
    with ExitStack() as stack:
        os.environ.pop("DATABASE_URL", None)
        os.environ.pop("REDIS_URL", None)
        if options.postgresql:
            if not Postgresql.is_installed():
                sys.exit(Postgresql.MISSING)
            os.environ["DATABASE_URL"] = stack.enter_context(Postgresql()).url
        os.environ.update(
            DJANGO_SETTINGS_MODULE="config.settings",
            YUKON_DATA_DIR=stack.enter_context(TemporaryDirectory()),
            YUKON_RATE_LIMITS="off",
        )
        django.setup()
        # This imports models, which needs Django to be set up.
        from benchmarks.leagues import measure

        league = measure.fill()
        # As in a web process, so that no request pays for a collection through all of Django.
        gc.freeze()
        sys.exit(0 if measure.report(league, options.requests) else 1)


if __name__ == "__main__":
    main()
