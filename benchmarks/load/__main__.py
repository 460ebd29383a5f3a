"""python -m benchmarks.load: a crowd starts the daily board together and plays on."""

import argparse
import sys
import time
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path

import psutil

from benchmarks.load.percentiles import print_percentiles
from benchmarks.load.stack import cpu_seconds, is_first_release, running_site
from benchmarks.load.watchers import Watchers
from tests.support.crowd import Crowd
from tests.support.player import Journal
from tests.support.site import Site, processes

MAX_PLAYERS, MAX_STREAMS, MAX_SECONDS = 2000, 10_000, 1800
REPORT_SECONDS = 30
TARGET_MS = 100
SMALLEST_STEP = 10


@dataclass(frozen=True)
class Outcome:
    is_sound: bool
    """No request failed, and no action was lost."""
    action_ms: float
    """An action's 99th percentile."""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=300)
    parser.add_argument("--seconds", type=int, default=180, help="from the first press of Start")
    parser.add_argument(
        "--every-move", action="store_true", help="a request a move, and no screen's requests"
    )
    parser.add_argument("--streams", type=int, default=0, help="open leaderboard pages")
    parser.add_argument("--embedded", action="store_true", help="SQLite and the local queue")
    parser.add_argument(
        "--hung-redis", action="store_true", help="suspend Redis before play begins"
    )
    runs = parser.add_mutually_exclusive_group()
    runs.add_argument("--beside", type=Path, help="another checkout, to measure first")
    runs.add_argument(
        "--largest", action="store_true", help=f"search for the most who stay under {TARGET_MS} ms"
    )
    options = parser.parse_args()
    if not (0 < options.players <= MAX_PLAYERS and 0 < options.seconds <= MAX_SECONDS):
        parser.error(f"at most {MAX_PLAYERS} players and {MAX_SECONDS} seconds")
    if not 0 <= options.streams <= MAX_STREAMS:
        parser.error(f"at most {MAX_STREAMS} streams")
    if options.embedded and options.hung_redis:
        parser.error("an embedded site has no Redis")
    if options.beside and not (options.beside / ".venv/bin/yukon").exists():
        parser.error(f"{options.beside} is not a checkout that ./run has set up")
    is_beside_first = options.beside and is_first_release(options.beside)
    if is_beside_first and (options.streams or not options.every_move):
        parser.error("1.0.0 lacks the page's other routes: use --every-move, and no --streams")
    if options.largest:
        return not find_largest(options)
    checkouts = [options.beside, None] if options.beside else [None]
    outcomes = [measure(options, options.players, checkout) for checkout in checkouts]
    return not all(outcome.is_sound for outcome in outcomes)


def find_largest(options: argparse.Namespace) -> int:
    """Double the crowd until it misses the target, and then bisect, each time on a new site."""
    holds, misses, players = 0, MAX_PLAYERS + 1, options.players
    while misses - holds > max(holds // 10, SMALLEST_STEP):
        outcome = measure(options, players, None)
        if outcome.is_sound and outcome.action_ms < TARGET_MS:
            holds = players
        else:
            misses = players
        players = min(2 * holds, MAX_PLAYERS) if misses > MAX_PLAYERS else (holds + misses) // 2
    bound = f"{misses} did not" if misses <= MAX_PLAYERS else "no more were tried"
    print(f"\n{holds} players stayed under {TARGET_MS} ms, and {bound}")
    return holds


def measure(options: argparse.Namespace, players: int, checkout: Path | None) -> Outcome:
    print(f"\n== {checkout or 'This checkout'}, {players} players", flush=True)
    with running_site(options.embedded, options.hung_redis, checkout) as site:
        crowd = Crowd(site, players, pace=2, arrival=10, as_page=not options.every_move)
        with Watchers(site, options.streams) as watchers:
            before, own_before = site.cpu_by_part(), time.process_time()
            with crowd:
                watch_resources(site, crowd.seconds_before_start + options.seconds)
            spent = {part: now - before[part] for part, now in site.cpu_by_part().items()}
            own = time.process_time() - own_before
        loads = [("watcher's leaderboard", load.status, load.seconds) for load in watchers.loads]
        errors = report_times(crowd.replies + loads)
        differences = crowd.differences()
    parts = ", ".join(f"{part} {seconds:.1f}" for part, seconds in spent.items())
    print(f"CPU seconds: {sum(spent.values()):.1f} in all; {parts}. The generator: {own:.1f}")
    if options.streams:
        print(f"{options.streams} streams got {watchers.events} events")
    report_requests([player.journal for player in crowd.players])
    wins = sum(len(player.journal.daily_wins) for player in crowd.players)
    print(*differences, sep="\n")
    print(f"{errors} errors, {wins} daily wins, {len(differences)} differences from the database")
    times = sorted(seconds for kind, _, seconds in crowd.replies if kind == "action")
    action_ms = 1000 * times[len(times) * 99 // 100] if times else float("inf")
    return Outcome(not errors and not differences, action_ms)


def report_requests(journals: list[Journal]) -> None:
    """A game's requests are counted for the players who have gone on to their next."""
    actions = sum(len(log) for journal in journals for log in journal.acknowledged.values())
    print(f"{actions} actions were acknowledged")
    if done := [journal for journal in journals if len(journal.acknowledged) > 1]:
        kinds = sum((journal.daily_requests for journal in done), Counter[str]())
        taken = sum(len(each.acknowledged[each.daily_wins[0]]) for each in done)
        parts = ", ".join(f"{kind} {count / len(done):.1f}" for kind, count in kinds.most_common())
        print(
            f"Requests a daily game of {taken / len(done):.1f} actions, streams aside:"
            f" {kinds.total() / len(done):.1f} ({parts})"
        )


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
    errors = Counter((kind, status) for kind, status, _ in replies if status not in (200, 201))
    for (kind, status), count in errors.items():
        print(f"{kind}: {count} got {status or 'no reply'}")
    return errors.total()


if __name__ == "__main__":
    sys.exit(main())
