"""A browser's connections to a site, for a crowd that shares one event loop.

It reads replies itself, since the crowd runs on the cores that it measures.
"""

import asyncio
import json
import re
import time
from collections.abc import AsyncIterator
from typing import Any

from tests.support.client import CSRF_TOKEN, NO_REPLY, Reply

TIMEOUT_SECONDS = 30
LENGTH = re.compile(rb"\r\ncontent-length: (\d+)", re.IGNORECASE)
JSON = re.compile(rb"\r\ncontent-type: application/json", re.IGNORECASE)


class AsyncClient:
    def __init__(self, port: int, session: str) -> None:
        self.port = port
        self.cookies = {"csrftoken": CSRF_TOKEN, "sessionid": session}
        self.headers = (
            f"Host: 127.0.0.1:{port}\r\nCookie: csrftoken={CSRF_TOKEN}; sessionid={session}\r\n"
            f"X-CSRFToken: {CSRF_TOKEN}\r\nContent-Type: application/json\r\n"
        )
        self.idle: list[tuple[asyncio.StreamReader, asyncio.StreamWriter]] = []

    async def send(self, request: str, body: object, due: float) -> Reply:
        """`request` is a method and a path. The reply is timed from `due`, however late it left."""
        writer = None
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                reader, writer = await self._connect()
                writer.write(self._encode(request, body))
                head = await reader.readuntil(b"\r\n\r\n")
                length = LENGTH.search(head)
                content = await reader.readexactly(int(length[1]) if length else 0)
        except (OSError, EOFError) as error:
            if writer:
                writer.close()
            return Reply(NO_REPLY, repr(error), time.monotonic() - due)
        seconds = time.monotonic() - due
        self.idle.append((reader, writer))
        parsed = json.loads(content) if JSON.search(head) else content
        return Reply(int(head[9:12]), parsed, seconds)

    async def events(self, request: str) -> AsyncIterator[dict[str, Any]]:
        """A live stream's events, until it ends or is refused."""
        reader, writer = await self._connect()
        try:
            writer.write(self._encode(request, None))
            if b" 200 " in await reader.readline():
                async for line in reader:
                    if line.startswith(b"data:"):
                        yield json.loads(line.removeprefix(b"data:"))
        finally:
            writer.close()

    def close(self) -> None:
        while self.idle:
            self.idle.pop()[1].close()

    def _encode(self, request: str, body: object) -> bytes:
        text = "" if body is None else json.dumps(body)
        head = f"{request} HTTP/1.1\r\n{self.headers}Content-Length: {len(text)}"
        return f"{head}\r\n\r\n{text}".encode()

    async def _connect(self) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        """As a browser does, pass over the idle connections that the server has closed."""
        while self.idle:
            reader, writer = self.idle.pop()
            if not reader.at_eof() and not writer.is_closing():
                return reader, writer
            writer.close()
        return await asyncio.open_connection("127.0.0.1", self.port)
