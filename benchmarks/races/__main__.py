"""python -m benchmarks.races: how long a move takes to reach the rivals' streams."""

import argparse
import random
import sys
import time
from concurrent.futures import ThreadPoolExecutor

from benchmarks.load.percentiles import print_percentiles
from benchmarks.load.stack import Stack, running_site
from benchmarks.races.pages import Page, Streams
from tests.support.racer import gather

MAX_RACES, MAX_PLAYERS, MAX_SECONDS = 200, 10, 240
PACE_SECONDS = 2
# Past this, a move that no event has covered counts as lost.
LAST_EVENT_SECONDS = 3


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--races", type=int, default=100)
    parser.add_argument("--players", type=int, default=5, help="in each race")
    parser.add_argument("--seconds", type=int, default=120)
    parser.add_argument("--embedded", action="store_true", help="SQLite and the local queue")
    options = parser.parse_args()
    if not (0 < options.races <= MAX_RACES and 2 <= options.players <= MAX_PLAYERS):
        parser.error(f"1 to {MAX_RACES} races, of 2 to {MAX_PLAYERS} players")
    if not 0 < options.seconds <= MAX_SECONDS:
        parser.error(f"at most {MAX_SECONDS} seconds")
    # Every player is a guest from one address.
    with running_site(options.embedded, YUKON_RATE_LIMITS="off") as site:
        return measure(site, options.races, options.players, options.seconds)


def measure(site: Stack, races: int, players: int, seconds: int) -> bool:
    """True if a request failed or a move was lost."""
    lobbies = [[Page(racer) for racer in gather(site.port, players)] for _ in range(races)]
    pages = [page for lobby in lobbies for page in lobby]
    for host, *_ in lobbies:
        host.racer.start()
    lines = site.call("tests.support.race_data.lines")
    for page in pages:
        while not page.racer.read()["game"]:
            time.sleep(0.2)

    with Streams(site.port, pages), ThreadPoolExecutor(len(pages)) as threads:
        before = site.cpu_by_part()
        began = time.monotonic()
        dice = random.Random(0)
        games = [
            threads.submit(
                page.play,
                lines[page.racer.race["code"]],
                began + dice.uniform(0, PACE_SECONDS),
                PACE_SECONDS,
                began + seconds,
            )
            for page in pages
        ]
        for game in games:
            game.result()
        time.sleep(LAST_EVENT_SECONDS)
        spent = {part: now - before[part] for part, now in site.cpu_by_part().items()}
    print("CPU seconds:", ", ".join(f"{part} {seconds:.1f}" for part, seconds in spent.items()))
    return report(lobbies)


def report(lobbies: list[list[Page]]) -> bool:
    pages = [page for lobby in lobbies for page in lobby]
    delays = [
        delay
        for lobby in lobbies
        for mover in lobby
        for rival in lobby
        if rival is not mover
        for delay in rival.delays_of(mover)
    ]
    heard = [delay for delay in delays if delay is not None]
    replies = [seconds for page in pages for seconds in page.reply_seconds]
    print_percentiles({"move to a rival's stream": heard, "move to its own reply": replies})
    for page in pages:
        page.racer.read()
    unstored = sum(len(page.sent_at) - page.racer.own["version"] for page in pages)
    errors = sum(len(page.racer.failures) for page in pages)
    wins = sum(page.racer.own["status"] == "won" for page in pages)
    unheard = len(delays) - len(heard)
    print(f"{errors} errors, {wins} wins, {unheard} moves not heard, {unstored} not stored")
    return bool(errors or unheard or unstored)


if __name__ == "__main__":
    sys.exit(main())
