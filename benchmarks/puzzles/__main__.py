"""Measures puzzles: mining them, their answers' truth, their routes, ratings, and a new site.

It uses a new SQLite file, or with --postgresql a server of its own.
"""

import argparse
import os
import sys
from contextlib import ExitStack
from tempfile import TemporaryDirectory

import django

from games.rules import VARIANTS
from tests.support.servers import Postgresql

PARTS = ("mining", "routes", "ratings", "start")


def main() -> None:
    hiding = [name for name, variant in VARIANTS.items() if variant.hides_cards]
    parser = argparse.ArgumentParser("python -m benchmarks.puzzles", description=__doc__)
    parser.add_argument("--only", choices=PARTS)
    parser.add_argument("--variant", choices=hiding, default="kings", help="the one to mine")
    parser.add_argument("--count", type=int, default=200, help="puzzles to mine (default 200)")
    parser.add_argument("--postgresql", action="store_true")
    options = parser.parse_args()
    if options.count < 1:
        parser.error("--count must be at least 1.")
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
        from benchmarks.puzzles import measure

        parts = {
            "mining": lambda: measure.mining(options.variant, options.count),
            "routes": measure.routes,
            "ratings": measure.ratings,
            "start": measure.start,
        }
        met = [parts[name]() for name in PARTS if options.only in (None, name)]
        sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
