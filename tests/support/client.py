"""A browser's worth of HTTP, light enough to leave the two cores to the site.

It reads replies itself, since http.client spent an eighth as much CPU as the web server did.
"""

import json
import select
import socket
import time
from dataclasses import dataclass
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
        self.port = port
        self.socket: socket.socket | None = None
        self.cookies = {"csrftoken": CSRF_TOKEN} | ({"sessionid": session} if session else {})

    def get(self, path: str) -> Reply:
        return self._send("GET", path, "")

    def post(self, path: str, body: object = None) -> Reply:
        return self._send("POST", path, json.dumps(body or {}))

    def _send(self, method: str, path: str, body: str) -> Reply:
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        request = (
            f"{method} {path} HTTP/1.1\r\nHost: 127.0.0.1:{self.port}\r\n"
            f"Cookie: {cookies}\r\nX-CSRFToken: {self.cookies['csrftoken']}\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n{body}"
        )
        started = time.perf_counter()
        try:
            link = self._connect()
            link.sendall(request.encode("ascii"))
            status, headers, content = self._read_reply(link)
        except OSError as error:
            self._close()
            return Reply(NO_REPLY, repr(error), time.perf_counter() - started)
        seconds = time.perf_counter() - started
        if headers.get("connection") == "close":
            self._close()
        is_json = headers.get("content-type", "").startswith("application/json")
        parsed = json.loads(content) if is_json else content
        return Reply(status, parsed, seconds, headers.get("retry-after"))

    def _read_reply(self, link: socket.socket) -> tuple[int, dict[str, str], bytes]:
        received = b""
        while b"\r\n\r\n" not in received:
            received += _receive(link)
        head, _, content = received.partition(b"\r\n\r\n")
        status_line, *lines = head.decode("latin-1").split("\r\n")
        headers = {}
        for line in lines:
            name, _, value = line.partition(": ")
            headers[name.lower()] = value
            if name.lower() == "set-cookie":
                self.cookies |= {key: each.value for key, each in SimpleCookie(value).items()}
        while len(content) < int(headers.get("content-length", 0)):
            content += _receive(link)
        return int(status_line.split()[1]), headers, content

    def _connect(self) -> socket.socket:
        """As a browser does, reconnect if the server has closed an idle connection."""
        if self.socket:
            poller = select.poll()
            poller.register(self.socket, select.POLLIN)
            if poller.poll(0):
                self._close()
        self.socket = self.socket or socket.create_connection(("127.0.0.1", self.port), timeout=30)
        return self.socket

    def _close(self) -> None:
        if self.socket:
            self.socket.close()
        self.socket = None


def _receive(link: socket.socket) -> bytes:
    if part := link.recv(65536):
        return part
    raise ConnectionError("The server closed the connection before its reply was whole.")
