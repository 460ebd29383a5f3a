"""Open leaderboard pages: each holds a stream, and loads again when told, as the page does."""

import asyncio
import resource
import threading
from concurrent.futures import ThreadPoolExecutor
from typing import Self

from tests.support.client import Client, Reply
from tests.support.player import BOARD
from tests.support.site import Site

REQUEST = (
    "GET /api/v1/live?topics=board:today:kings HTTP/1.1\r\n"
    "Host: 127.0.0.1\r\nCookie: sessionid={}\r\n\r\n"
)
STREAMS_EACH = 4


class Watchers(threading.Thread):
    def __init__(self, site: Site, count: int) -> None:
        super().__init__()
        self.port = site.port
        people = site.call("tests.support.crowd_data.enrol", -(-count // STREAMS_EACH))[2]
        self.sessions = (people * STREAMS_EACH)[:count]
        self.events = 0
        self.loads: list[Reply] = []
        self.are_open, self.stopping = threading.Event(), threading.Event()
        self.loaders = ThreadPoolExecutor(16)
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
        self.loaders.shutdown(cancel_futures=True)

    def run(self) -> None:
        asyncio.run(self._watch_all())

    async def _watch_all(self) -> None:
        pages = [asyncio.create_task(self._watch(*await self._open(s), s)) for s in self.sessions]
        self.are_open.set()
        await asyncio.to_thread(self.stopping.wait)
        for page in pages:
            page.cancel()

    async def _open(self, session: str) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        writer.write(REQUEST.format(session).encode())
        if b" 200 " not in (status := await reader.readline()):
            raise RuntimeError(status)
        return reader, writer

    async def _watch(
        self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, session: str
    ) -> None:
        try:
            async for line in reader:
                if line.startswith(b"data:"):
                    self.events += 1
                    self.loaders.submit(self._load, session)
        finally:
            writer.close()

    def _load(self, session: str) -> None:
        self.loads.append(Client(self.port, session).get(f"{BOARD}/leaderboard"))
