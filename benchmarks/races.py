"""python -m benchmarks.races: how long a move takes to reach the rivals' streams."""

import argparse
import asyncio
import json
import random
import resource
import sys
import threading
import time
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Self

from benchmarks.load.percentiles import print_percentiles
from benchmarks.load.stack import Stack, running_site
from tests.support.racer import Racer, gather

REQUEST = (
    "GET /api/v1/live?topics=race:{} HTTP/1.1\r\nHost: 127.0.0.1\r\nCookie: sessionid={}\r\n\r\n"
)
READ_EVERY_SECONDS = 25

MAX_RACES, MAX_PLAYERS, MAX_SECONDS = 200, 10, 240
PACE_SECONDS = 2
# Past this, a move that no event has covered counts as lost.
LAST_EVENT_SECONDS = 3


class Page:
    """An open race page: it moves, holds a stream, and reads the race when a real one would."""

    def __init__(self, racer: Racer) -> None:
        self.racer = racer
        self.sent_at: list[float] = []
        self.reply_seconds: list[float] = []
        self.heard: dict[str, list[tuple[int, float]]] = defaultdict(list)
        """For each player's id, the version and time of each event."""
        self.is_stale = False

    def play(self, line: list[str], due: float, pace: float, until: float) -> None:
        """Follow the line to its win. A winner's page goes on reading the race."""
        read_at = due + random.uniform(0, READ_EVERY_SECONDS)
        while due < until:
            time.sleep(max(0, due - time.monotonic()))
            if self.racer.version < len(line):
                self.sent_at.append(time.monotonic())
                self.racer.act(line[self.racer.version])
                self.reply_seconds.append(time.monotonic() - self.sent_at[-1])
            if self.is_stale or due > read_at:
                self.is_stale, read_at = False, due + READ_EVERY_SECONDS
                self.racer.read()
            due = max(due + pace, time.monotonic())

    def delays_of(self, mover: "Page") -> Iterator[float | None]:
        """From sending each move to the first event that covers it. None if none did."""
        events = sorted(self.heard[str(mover.racer.own["id"])])
        for version, sent_at in enumerate(mover.sent_at, 1):
            covering = events[bisect_left(events, (version, 0)) :]
            yield min(at for _, at in covering) - sent_at if covering else None


class Streams(threading.Thread):
    """Every page's stream, on one event loop."""

    def __init__(self, port: int, pages: list[Page]) -> None:
        super().__init__(daemon=True)
        self.port, self.pages = port, pages
        self.are_open, self.stopping = threading.Event(), threading.Event()
        most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 20_000), most_files))

    def __enter__(self) -> Self:
        self.start()
        if not self.are_open.wait(120):
            raise RuntimeError("The streams did not open.")
        return self

    def __exit__(self, *_: object) -> None:
        self.stopping.set()
        self.join()

    def run(self) -> None:
        asyncio.run(self._listen_to_all())

    async def _listen_to_all(self) -> None:
        tasks = [asyncio.create_task(_listen(page, *await self._open(page))) for page in self.pages]
        self.are_open.set()
        await asyncio.to_thread(self.stopping.wait)
        for task in tasks:
            task.cancel()

    async def _open(self, page: Page) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        racer = page.racer
        writer.write(REQUEST.format(racer.race["code"], racer.client.cookies["sessionid"]).encode())
        if b" 200 " not in (status := await reader.readline()):
            raise RuntimeError(status)
        return reader, writer


async def _listen(page: Page, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    try:
        async for line in reader:
            if line.startswith(b"data:"):
                data = json.loads(line.removeprefix(b"data:")).get("data", {"changed": True})
                page.is_stale |= data.pop("changed", False)
                for player, figures in data.items():
                    page.heard[player].append((figures["version"], time.monotonic()))
    finally:
        writer.close()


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
    lobbies = []
    for _ in range(races):
        racers = gather(site.port, players)
        # At once, since whoever waits in silence is soon away.
        racers[0].start()
        lobbies.append([Page(racer) for racer in racers])
    pages = [page for lobby in lobbies for page in lobby]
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
