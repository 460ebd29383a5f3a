"""python -m benchmarks.load: a crowd starts the daily board together and plays on."""

import argparse
import sys
from collections import defaultdict

import psutil

from benchmarks.load.percentiles import print_percentiles
from benchmarks.load.stack import cpu_seconds, running_site
from tests.support.crowd import Crowd
from tests.support.site import Site, processes

MAX_PLAYERS, MAX_SECONDS = 2000, 1800
REPORT_SECONDS = 30


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=300)
    parser.add_argument("--seconds", type=int, default=150)
    parser.add_argument("--embedded", action="store_true", help="SQLite and the local queue")
    parser.add_argument(
        "--hung-redis", action="store_true", help="suspend Redis before play begins"
    )
    options = parser.parse_args()
    if not (0 < options.players <= MAX_PLAYERS and 0 < options.seconds <= MAX_SECONDS):
        parser.error(f"at most {MAX_PLAYERS} players and {MAX_SECONDS} seconds")

    with running_site(options.embedded, options.hung_redis) as site:
        with Crowd(site, options.players, pace=2, arrival=10) as crowd:
            watch_resources(site, options.seconds)
        errors = report_times(crowd)
        differences = crowd.differences()
    wins = sum(len(player.journal.daily_wins) for player in crowd.players)
    print(*differences, sep="\n")
    print(f"{errors} errors, {wins} daily wins, {len(differences)} differences from the database")
    return bool(errors or differences)


def watch_resources(site: Site, seconds: int) -> None:
    web = processes(site, "granian")
    for start in range(0, seconds, REPORT_SECONDS):
        length = min(REPORT_SECONDS, seconds - start)
        before = cpu_seconds(web)
        all_cores = sum(psutil.cpu_percent(interval=length, percpu=True)) / 100
        web_cores = (cpu_seconds(web) - before) / length
        web_mb, celery_mb = (
            sum(process.memory_info().rss for process in processes(site, word)) / 2**20
            for word in ("granian", "celery")
        )
        print(
            f"{start + length:>4} s  resident: web {web_mb:.0f} MB, Celery {celery_mb:.0f} MB;"
            f"  cores busy: web {web_cores:.2f}, whole machine {all_cores:.2f}",
            flush=True,
        )


def report_times(crowd: Crowd) -> int:
    """Print the percentiles of each kind of request, and return the number of errors."""
    by_kind = defaultdict(list)
    for kind, _, seconds in crowd.replies:
        by_kind[kind].append(seconds)
    print_percentiles(by_kind)
    return sum(status not in (200, 201) for _, status, _ in crowd.replies)


if __name__ == "__main__":
    sys.exit(main())
