"""A browser's worth of HTTP, light enough to leave the two cores to the site."""

import json
import select
import time
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException
from http.cookies import SimpleCookie
from typing import Any

NO_REPLY = 0
CSRF_TOKEN = "x" * 32


@dataclass(frozen=True)
class Reply:
    status: int
    body: Any
    seconds: float
    retry_after: str | None = None


class Client:
    def __init__(self, port: int, session: str = "") -> None:
        self.connection = HTTPConnection("127.0.0.1", port, timeout=30)
        self.cookies = {"csrftoken": CSRF_TOKEN} | ({"sessionid": session} if session else {})

    def get(self, path: str) -> Reply:
        return self._send("GET", path, None)

    def post(self, path: str, body: object = None) -> Reply:
        return self._send("POST", path, json.dumps(body or {}).encode())

    def _send(self, method: str, path: str, body: bytes | None) -> Reply:
        headers = {
            "Content-Type": "application/json",
            "Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items()),
            "X-CSRFToken": self.cookies["csrftoken"],
        }
        started = time.perf_counter()
        try:
            self._drop_if_closed()
            self.connection.request(method, path, body, headers)
            response = self.connection.getresponse()
            content = response.read()
        except (OSError, HTTPException) as error:
            self.connection.close()
            return Reply(NO_REPLY, repr(error), time.perf_counter() - started)
        seconds = time.perf_counter() - started
        for header in response.headers.get_all("Set-Cookie", []):
            self.cookies |= {name: cookie.value for name, cookie in SimpleCookie(header).items()}
        is_json = response.headers.get_content_type() == "application/json"
        parsed = json.loads(content) if is_json else content
        return Reply(response.status, parsed, seconds, response.getheader("Retry-After"))

    def _drop_if_closed(self) -> None:
        """As a browser does, reconnect if the server has closed an idle connection."""
        if self.connection.sock:
            poller = select.poll()
            poller.register(self.connection.sock, select.POLLIN)
            if poller.poll(0):
                self.connection.close()
