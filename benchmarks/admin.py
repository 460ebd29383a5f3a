"""Times the admin's pages on the database that `benchmarks.leaderboards` left at DATABASE_URL.

It runs in a transaction that it rolls back, so the database stays as it was.
"""

import os
import statistics
import sys
import time
from tempfile import TemporaryDirectory

import django
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext

REQUESTS = 9


def pages() -> dict[str, str]:
    # This imports models, which needs Django to be set up.
    from daily.models import Entry

    entry = Entry.objects.select_related("player__user").order_by("-board__date", "-pk").first()
    if entry is None:
        sys.exit("Fill this database with `python -m benchmarks.leaderboards` first.")
    return {
        "First page": "",
        "Calendar": "daily/board/calendar/",
        "Board": f"daily/board/{entry.board_id}/change/",
        "Games": "games/game/",
        "Games, last page": "games/game/?p=200",
        "Games, a filter that nothing matches": "games/game/?status__exact=resigned",
        "Games, by name": f"games/game/?q={entry.player}",
        "Results": "daily/entry/",
        "Results, one board": f"daily/entry/?board={entry.board_id}&state__exact=ranked",
        "Results, a rare state": "daily/entry/?state__exact=disqualified",
        "Review queue": "daily/entry/?state__exact=held",
        "Players, by part of a name": "accounts/player/?q=9999",
        "Player": f"accounts/player/{entry.player_id}/change/",
        "Deals": "games/deal/",
        "Deals, unused": "games/deal/?use=unused",
    }


def report() -> None:
    from accounts.models import User

    client = Client()
    client.force_login(User.objects.create_superuser("benchmark"))
    print(f"{'Page':40}{'median ms':>10}{'queries':>9}")
    for name, address in pages().items():
        times = []
        for _ in range(REQUESTS):
            with CaptureQueriesContext(connection) as queries:
                started = time.perf_counter()
                status = client.get(f"/admin/{address}").status_code
                times.append(time.perf_counter() - started)
            if status != 200:
                sys.exit(f"{name} answered {status}.")
        print(f"{name:40}{statistics.median(times) * 1000:10.0f}{len(queries):9}", flush=True)


def main() -> None:
    if not os.environ.get("DATABASE_URL"):
        sys.exit(__doc__)
    with TemporaryDirectory() as folder:
        os.environ.update(DJANGO_SETTINGS_MODULE="config.settings", YUKON_DATA_DIR=folder)
        django.setup()
        with transaction.atomic():
            report()
            transaction.set_rollback(True)


if __name__ == "__main__":
    main()
