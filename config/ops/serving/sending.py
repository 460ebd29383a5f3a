"""Gets Django's reply on one of its threads, and sends it from the event loop."""

import asyncio
from collections.abc import Awaitable, Callable, Generator, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any
from wsgiref.types import WSGIApplication

from django.db import close_old_connections

from config.base.errors import Refusal
from config.base.http.middleware import API_PREFIXES, JSON
from config.base.live.subscription import EventStream, Subscription
from config.ops.serving.reading import Receive

Send = Callable[[dict[str, Any]], Awaitable[None]]
Parts = Generator[bytes, None, None]

# All downloads take turns on it, a part at a time, so they never hold up the other threads.
DOWNLOAD_THREAD = ThreadPoolExecutor(1, "downloads")


@dataclass
class Reply:
    status: int = 500
    headers: list[tuple[str, str]] = field(default_factory=list)
    body: bytes = b""
    parts: Parts | None = None
    """In place of `body`, for a download whose length is not known beforehand."""
    subscription: Subscription | None = None
    """For an event stream, which goes on after `body`."""


def call_django(django: WSGIApplication, environ: dict[str, Any]) -> Reply:
    reply = Reply()

    def start_response(status: str, headers: list[tuple[str, str]], *_: Any) -> Any:
        reply.status, reply.headers = int(status[:3]), headers

    response = django(environ, start_response)
    has_length = any(name.lower() == "content-length" for name, _ in reply.headers)
    if isinstance(response, EventStream):
        reply.subscription = response.subscription if environ["REQUEST_METHOD"] == "GET" else None
        reply.body = b"".join(_parts_of(response))
    elif getattr(response, "streaming", False) and reply.status == 200 and not has_length:
        reply.parts = _parts_of(response)
    else:
        reply.body = b"".join(_parts_of(response))
    return reply


def reply_refusing(refusal: Refusal, path: str) -> Reply:
    """The rest of the request is left unread, so its connection can carry no other."""
    is_api = path.startswith(API_PREFIXES)
    headers = [("Content-Type", JSON if is_api else "text/plain"), ("Connection", "close")]
    if refusal.retry_after:
        headers.append(("Retry-After", str(refusal.retry_after)))
    body = refusal.reply().content if is_api else refusal.detail.encode()
    return Reply(refusal.status, headers, body)


async def send_reply(reply: Reply, receive: Receive, send: Send) -> None:
    await send_start(reply, send)
    if reply.parts:
        await _send_parts(reply.parts, receive, send)
    await send({"type": "http.response.body", "body": reply.body})


async def send_start(reply: Reply, send: Send) -> None:
    headers = [(name.encode(), value.strip().encode("latin-1")) for name, value in reply.headers]
    await send({"type": "http.response.start", "status": reply.status, "headers": headers})


async def send_part(part: bytes, send: Send) -> None:
    await send({"type": "http.response.body", "body": part, "more_body": True})


async def _send_parts(parts: Parts, receive: Receive, send: Send) -> None:
    loop = asyncio.get_running_loop()
    # With the body read, all that can still arrive is word that the client has gone.
    client_left = asyncio.ensure_future(receive())
    try:
        await loop.run_in_executor(DOWNLOAD_THREAD, close_old_connections)
        while not client_left.done():
            part = await loop.run_in_executor(DOWNLOAD_THREAD, next, parts, None)
            if part is None:
                break
            await send_part(part, send)
    finally:
        client_left.cancel()
        DOWNLOAD_THREAD.submit(parts.close)


def _parts_of(response: Iterable[bytes]) -> Parts:
    try:
        yield from response
    finally:
        if hasattr(response, "close"):
            response.close()
