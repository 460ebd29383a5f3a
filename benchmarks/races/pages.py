"""Open race pages: each moves, holds a stream, and reads the race again when a real one would."""

import asyncio
import json
import random
import resource
import threading
import time
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from typing import Self

from tests.support.racer import Racer

REQUEST = (
    "GET /api/v1/live?topics=race:{} HTTP/1.1\r\nHost: 127.0.0.1\r\nCookie: sessionid={}\r\n\r\n"
)
READ_EVERY_SECONDS = 25


class Page:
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
