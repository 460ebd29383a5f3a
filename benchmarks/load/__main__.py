"""python -m benchmarks.load: a crowd starts the daily board together and plays on."""

import argparse
import sys
from collections import defaultdict
from pathlib import Path

import psutil

from benchmarks.load.percentiles import print_percentiles
from benchmarks.load.stack import cpu_seconds, running_site
from benchmarks.load.watchers import Watchers
from tests.support.crowd import Crowd
from tests.support.site import Site, processes

MAX_PLAYERS, MAX_STREAMS, MAX_SECONDS = 2000, 10_000, 1800
REPORT_SECONDS = 30


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=300)
    parser.add_argument("--seconds", type=int, default=150)
    parser.add_argument("--streams", type=int, default=0, help="open leaderboard pages")
    parser.add_argument("--embedded", action="store_true", help="SQLite and the local queue")
    parser.add_argument(
        "--hung-redis", action="store_true", help="suspend Redis before play begins"
    )
    parser.add_argument("--beside", type=Path, help="another checkout, to measure first")
    options = parser.parse_args()
    if not (0 < options.players <= MAX_PLAYERS and 0 < options.seconds <= MAX_SECONDS):
        parser.error(f"at most {MAX_PLAYERS} players and {MAX_SECONDS} seconds")
    if not 0 <= options.streams <= MAX_STREAMS:
        parser.error(f"at most {MAX_STREAMS} streams")
    checkouts = [options.beside, None] if options.beside else [None]
    return any([measure(options, checkout) for checkout in checkouts])  # noqa: C419  (runs both)


def measure(options: argparse.Namespace, checkout: Path | None) -> bool:
    """True if a request failed or an action was lost."""
    print(f"\n== {checkout or 'This checkout'}")
    with running_site(options.embedded, options.hung_redis, checkout) as site:
        crowd = Crowd(site, options.players, pace=2, arrival=10)
        with Watchers(site, options.streams) as watchers:
            before = site.cpu_by_part()
            with crowd:
                watch_resources(site, options.seconds)
            spent = {part: now - before[part] for part, now in site.cpu_by_part().items()}
        loads = [("watcher's leaderboard", load.status, load.seconds) for load in watchers.loads]
        errors = report_times(crowd.replies + loads)
        differences = crowd.differences()
    parts = ", ".join(f"{part} {seconds:.1f}" for part, seconds in spent.items())
    print(f"CPU seconds: {sum(spent.values()):.1f} in all; {parts}")
    if options.streams:
        print(f"{options.streams} streams got {watchers.events} events")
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


def report_times(replies: list[tuple[str, int, float]]) -> int:
    """Print the percentiles of each kind of request, and return the number of errors."""
    by_kind = defaultdict(list)
    for kind, _, seconds in replies:
        by_kind[kind].append(seconds)
    print_percentiles(by_kind)
    return sum(status not in (200, 201) for _, status, _ in replies)


if __name__ == "__main__":
    sys.exit(main())
