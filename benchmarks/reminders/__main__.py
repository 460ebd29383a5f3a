"""Times a sweep over many subscribers, and a player's hints and reviews while one goes out.

It starts a site of its own on PostgreSQL and Redis, and a stand-in push service on loopback.
"""

import argparse
import itertools
import sys
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.load.percentiles import print_percentiles
from benchmarks.load.stack import running_site
from tests.support.client import Client
from tests.support.player import wait_for_hint
from tests.support.positions import labelled
from tests.support.push_service import PushService
from tests.support.site import Site

INSIDE = "benchmarks.reminders.inside"
GAMES = "/api/v1/games"
SLOWEST_FINDING_SECONDS = 1
PUSH_SECONDS = 0.1
QUIET_ROUNDS = 20
# By then, whatever has not gone out has expired.
LONGEST_RUN_SECONDS = 1800


def help_times(client: Client, goes_on: Callable[[int], bool]) -> tuple[list[float], list[float]]:
    """Seconds until a hint, and until a finished review, each of a new game."""
    hints: list[float] = []
    reviews: list[float] = []
    for position in itertools.cycle(labelled("kings-midgame", "winnable")[:QUIET_ROUNDS]):
        game = client.post(GAMES, {"variant": "kings", "position": position}).body["id"]
        hint = wait_for_hint(client, game)
        hints.append(hint.seconds)
        actions = [hint.body["move"], "resign"]
        client.post(f"{GAMES}/{game}/actions", {"version": 0, "actions": actions})
        started = time.perf_counter()
        while client.get(f"{GAMES}/{game}/review").body["state"] != "done":
            time.sleep(0.05)
        reviews.append(time.perf_counter() - started)
        if not goes_on(len(hints)):
            break
    return hints, reviews


def report(site: Site, service: PushService, subscribers: int, due: int) -> bool:
    site.call(f"{INSIDE}.fill", subscribers, service.subscription("device"))
    met = True
    for count in dict.fromkeys((0, due, subscribers)):
        run = site.call(f"{INSIDE}.time_sweep", count)
        met &= run["finding"] < SLOWEST_FINDING_SECONDS and run["found"] == run["queued"] == count
        print(
            f"{run['found']:,} due of {subscribers:,}: found in {run['finding'] * 1000:.0f} ms "
            f"(target: {SLOWEST_FINDING_SECONDS} s), all queued in {run['sweeping']:.2f} s"
        )

    client = Client(site.port)
    times = {}
    times["hint"], times["review"] = help_times(client, lambda rounds: rounds < QUIET_ROUNDS)
    site.call(f"{INSIDE}.start_sweep", due)
    started = time.monotonic()
    times["hint, during the sweep"], times["review, during the sweep"] = help_times(
        client,
        lambda _: len(service.received) < due and time.monotonic() < started + LONGEST_RUN_SECONDS,
    )
    print(f"{len(service.received):,} of {due:,} pushed in {time.monotonic() - started:.0f} s")
    print_percentiles(times)
    return met and len(service.received) == due


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.reminders", description=__doc__)
    parser.add_argument("--subscribers", type=int, default=100_000, help="(default 100,000)")
    parser.add_argument("--due", type=int, default=2000, help="at one moment (default 2,000)")
    options = parser.parse_args()
    if not 0 < options.due <= options.subscribers:
        parser.error("--due must be from 1 to the number of subscribers.")
    with (
        TemporaryDirectory() as folder,
        PushService(Path(folder), PUSH_SECONDS) as service,
        running_site(
            embedded=False,
            YUKON_RATE_LIMITS="off",
            YUKON_POOL_SIZE="1",
            YUKON_PUSH_HOSTS=service.host,
            REQUESTS_CA_BUNDLE=str(service.authority),
        ) as site,
    ):
        met = report(site, service, options.subscribers, options.due)
    sys.exit(0 if met else 1)


if __name__ == "__main__":
    main()
