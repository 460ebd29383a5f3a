"""Reads a live stream as a page would."""

import json
from http.client import HTTPConnection
from typing import Any, Self

from tests.support.client import Client


class EventReader:
    def __init__(self, client: Client, topics: str, port: int | None = None) -> None:
        self.connection = HTTPConnection("127.0.0.1", port or client.port, timeout=20)
        cookies = "; ".join(f"{name}={value}" for name, value in client.cookies.items())
        headers = {"Cookie": cookies, "Accept": "text/event-stream"}
        self.connection.request("GET", f"/api/v1/live?topics={topics}", headers=headers)
        self.reply = self.connection.getresponse()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.reply.close()
        self.connection.close()

    def next(self) -> Any:
        """The next event, or None once the server has ended the stream."""
        for line in self.reply:
            if line.startswith(b"data:"):
                return json.loads(line.removeprefix(b"data:"))
        return None
