"""The CPU time of each page that reads a player's history, as that history grows tenfold.

It uses a new SQLite file, which is analysed only with --analyse.
"""

import argparse
import os
import time
from tempfile import TemporaryDirectory

import django
from django.core.management import call_command
from django.db import connection, transaction
from django.test import Client

DAYS = (72, 720)


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.load.long_history", description=__doc__)
    parser.add_argument("--analyse", action="store_true")
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        for name in ("DATABASE_URL", "REDIS_URL"):
            os.environ.pop(name, None)
        os.environ.update(
            DJANGO_SETTINGS_MODULE="config.settings", YUKON_DATA_DIR=folder, YUKON_RATE_LIMITS="off"
        )
        django.setup()
        call_command("migrate", verbosity=0)
        report(options.analyse)


def report(analyse: bool) -> None:
    # These import models, which needs Django to be set up.
    from accounts.models import User
    from config.ops.database import analyse_database
    from tests.support import long_history

    user = User.objects.create(username="keen", is_staff=True, is_superuser=True)
    client = Client(headers={"host": "localhost"})
    client.force_login(user)
    columns = []
    for done, days in zip((0, *DAYS), DAYS, strict=False):
        with transaction.atomic():
            long_history.add_days(user.player, range(done + 1, days + 1))
        if analyse:
            analyse_database()
            connection.close()
        pages = long_history.pages(user.player)
        columns.append([min(_ms(client, path) for _ in range(2)) for path in pages.values()])
    print("| Page |", *(f"{days * long_history.GAMES_A_DAY:,} games |" for days in DAYS))
    print("| --- " * (len(DAYS) + 1) + "|")
    for name, *figures in zip(pages, *columns, strict=True):
        print(f"| {name} |", *(f"{ms:,.0f} ms |" for ms in figures))


def _ms(client: Client, path: str) -> float:
    started = time.process_time()
    response = client.get(path)
    response.getvalue()
    if response.status_code != 200:
        raise SystemExit(f"{path}: {response.status_code}")
    return 1000 * (time.process_time() - started)


if __name__ == "__main__":
    main()
