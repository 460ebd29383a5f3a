"""Times whole requests, through every middleware, one at a time and without a socket."""

import statistics
import time

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from daily import days
from daily.leagues.models import League
from daily.leagues.tables import ONE_WEEK

TARGET_MS = 50


def report(league: League, requests: int) -> bool:
    """Print a table, and say whether every case met the target."""
    client = Client(headers={"host": "localhost"})
    client.force_login(User.objects.earliest("pk"))
    base = f"/api/v1/leagues/{league.pk}"
    cases = {
        "Members": base,
        "Today": f"{base}/days/today",
        "A full week": f"{base}/weeks/{days.today() - ONE_WEEK}",
        "Four weeks' champions": f"{base}/champions",
        "Head to head": f"{base}/head-to-head",
        "Standings, all time": f"/api/v1/standings?league={league.pk}&variant=all&period=all",
    }
    print(f"{connection.vendor}, {requests} requests a case\n")
    print("| Request | Scoring | Queries | Median, ms | 95th percentile, ms | Median CPU, ms |")
    print("| --- " * 6 + "|")
    slowest = 0.0
    for scoring in (League.Scoring.TIME, League.Scoring.FRIENDLY):
        League.objects.update(scoring=scoring)
        for name, path in cases.items():
            with CaptureQueriesContext(connection) as queries:
                _time(client, path)
            count = len(queries)
            waits, costs = zip(*(_time(client, path) for _ in range(requests)), strict=True)
            p95 = statistics.quantiles(waits, n=20, method="inclusive")[-1]
            slowest = max(slowest, p95)
            figures = (statistics.median(waits), p95, statistics.median(costs))
            print(f"| {name} | {scoring} | {count} |", *(f"{ms:.1f} |" for ms in figures))
    met = slowest < TARGET_MS
    print(f"\nThe target of {TARGET_MS} ms is {'met' if met else 'missed'}.")
    return met


def _time(client: Client, path: str) -> tuple[float, float]:
    """The milliseconds that passed, and those of this process's CPU."""
    started, cpu_before = time.perf_counter(), time.process_time()
    response = client.get(path)
    spent = 1000 * (time.perf_counter() - started), 1000 * (time.process_time() - cpu_before)
    if response.status_code != 200:
        raise SystemExit(f"{path}: {response.content!r}")
    return spent
