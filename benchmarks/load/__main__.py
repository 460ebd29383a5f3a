"""python -m benchmarks.load: a crowd starts the daily board together and plays on."""

import argparse
import sys
import time
from collections import defaultdict

from benchmarks.load.crowd import Crowd
from benchmarks.load.percentiles import print_percentiles
from benchmarks.load.stack import processes, running_site
from tests.support.site import Site

MAX_PLAYERS, MAX_SECONDS = 2000, 1800
REPORT_SECONDS = 30


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=300)
    parser.add_argument("--seconds", type=int, default=150)
    parser.add_argument("--embedded", action="store_true", help="SQLite and the local queue")
    parser.add_argument("--hung-redis", action="store_true", help="stop Redis once play begins")
    options = parser.parse_args()
    if not (0 < options.players <= MAX_PLAYERS and 0 < options.seconds <= MAX_SECONDS):
        parser.error(f"at most {MAX_PLAYERS} players and {MAX_SECONDS} seconds")

    with running_site(options.embedded, options.hung_redis) as site:
        with Crowd(site, options.players, pace=2, arrival=10) as crowd:
            watch_memory(site, options.seconds)
        errors = report_times(crowd)
        differences = crowd.differences()
    wins = sum(len(player.journal.daily_wins) for player in crowd.players)
    print(*differences, sep="\n")
    print(f"{errors} errors, {wins} daily wins, {len(differences)} differences from the database")
    return bool(errors or differences)


def watch_memory(site: Site, seconds: int) -> None:
    for start in range(0, seconds, REPORT_SECONDS):
        end = min(start + REPORT_SECONDS, seconds)
        time.sleep(end - start)
        web, workers = (
            sum(process.memory_info().rss for process in processes(site, word)) / 2**20
            for word in ("granian", "celery")
        )
        print(f"{end:>4} s  resident: web {web:.0f} MB, Celery {workers:.0f} MB", flush=True)


def report_times(crowd: Crowd) -> int:
    """Print the percentiles of each kind of request, and return the number of errors."""
    by_kind = defaultdict(list)
    for kind, _, seconds in crowd.replies:
        by_kind[kind].append(seconds)
    print_percentiles(by_kind)
    return sum(status not in (200, 201) for _, status, _ in crowd.replies)


if __name__ == "__main__":
    sys.exit(main())
