"""Turns an ASGI request into a WSGI one, and Django's reply into ASGI messages."""

import asyncio
import re
import sys
from collections.abc import Awaitable, Callable, Generator, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from tempfile import SpooledTemporaryFile
from typing import IO, Any
from urllib.parse import unquote
from wsgiref.types import WSGIApplication

from django.utils.translation import gettext_lazy

from config.base.errors import ApiError, disk_full
from config.base.languages import ENGLISH_PATHS, asked_for, fill_lazy, speaking
from config.base.live.topics import EventStream, Subscription
from config.base.middleware import API_PREFIXES, JSON, MAX_REQUEST_BYTES, request_too_large
from config.base.sql import drop_dead_connection

Receive = Callable[[], Awaitable[dict[str, Any]]]
Send = Callable[[dict[str, Any]], Awaitable[None]]
Parts = Generator[bytes, None, None]


# Above the 5 MB that a file of deals may have, so that its own form can refuse most larger ones.
MAX_ADMIN_BYTES = 32 * 1024 * 1024
BODY_SECONDS = 20
ADMIN_BODY_SECONDS = 300

# All downloads take turns on it, a part at a time, so they never hold up the other threads.
DOWNLOAD_THREAD = ThreadPoolExecutor(1, "downloads")


class DisconnectedError(Exception):
    pass


def environ_of(scope: dict[str, Any]) -> dict[str, Any]:
    host, port = scope.get("server") or ("localhost", 80)
    environ = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        # WSGI holds bytes as Latin-1 text.
        "PATH_INFO": unquote(scope["raw_path"].decode("latin-1"), "latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": host,
        "SERVER_PORT": str(port),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": scope["client"][0] if scope.get("client") else "",
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.errors": sys.stderr,
    }
    for raw_name, raw_value in scope["headers"]:
        # X_Forwarded_For would otherwise pass for the header that a proxy sets.
        if b"_" in raw_name:
            continue
        name = raw_name.decode("latin-1").upper().replace("-", "_")
        value = raw_value.decode("latin-1")
        key = name if name in ("CONTENT_TYPE", "CONTENT_LENGTH") else f"HTTP_{name}"
        joiner = "; " if name == "COOKIE" else ","
        environ[key] = f"{environ[key]}{joiner}{value}" if key in environ else value
    drop_charset(environ)
    return environ


def drop_charset(environ: dict[str, Any]) -> None:
    """All text here is UTF-8, and Django crashes on some encodings that a parameter can name."""
    if content_type := environ.get("CONTENT_TYPE"):
        environ["CONTENT_TYPE"] = re.sub(r"(?i);(?!\s*boundary=)[^;]*", "", content_type)


async def read_body(environ: dict[str, Any], receive: Receive) -> IO[bytes]:
    """Put the body in `environ`, and return it for the caller to close. Raises ApiError."""
    is_admin = environ["PATH_INFO"].startswith("/admin/")
    limit, seconds = (
        (MAX_ADMIN_BYTES, ADMIN_BODY_SECONDS) if is_admin else (MAX_REQUEST_BYTES, BODY_SECONDS)
    )
    declared = environ.get("CONTENT_LENGTH", "").partition(",")[0]
    if declared.isdecimal() and int(declared) > limit:
        raise request_too_large(limit)
    # A larger body waits on disk, so that many stalled ones cannot fill the memory.
    body = SpooledTemporaryFile(MAX_REQUEST_BYTES)  # noqa: SIM115
    try:
        async with asyncio.timeout(seconds):
            await _fill(body, receive, limit)
    except TimeoutError:
        detail = fill_lazy(
            gettext_lazy("The request did not arrive whole within %(seconds)s s. Send it again."),
            seconds=seconds,
        )
        raise ApiError("request_timeout", detail, 408) from None
    except OSError:
        raise disk_full() from None
    environ.pop("HTTP_TRANSFER_ENCODING", None)
    environ.update({"CONTENT_LENGTH": str(body.tell()), "wsgi.input": body})
    body.seek(0)
    return body


async def _fill(body: IO[bytes], receive: Receive, limit: int) -> None:
    while (message := await receive())["type"] == "http.request":
        body.write(message.get("body", b""))
        if body.tell() > limit:
            raise request_too_large(limit)
        if not message.get("more_body"):
            return
    raise DisconnectedError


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


def error_reply(error: ApiError, environ: dict[str, Any]) -> Reply:
    """The rest of the request is left unread, so its connection can carry no other."""
    path = environ["PATH_INFO"]
    is_api = path.startswith(API_PREFIXES)
    kind = JSON if is_api else "text/plain; charset=utf-8"
    headers = [("Content-Type", kind), ("Connection", "close")]
    if error.retry_after:
        headers.append(("Retry-After", str(error.retry_after)))
    wanted = "" if path.startswith(ENGLISH_PATHS) else environ.get("HTTP_ACCEPT_LANGUAGE", "")
    with speaking(asked_for(wanted)):
        body = error.reply().content if is_api else error.detail.encode()
    return Reply(error.status, headers, body)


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
    # With the body read, the only message left to receive is the disconnect.
    client_left = asyncio.ensure_future(receive())
    try:
        await loop.run_in_executor(DOWNLOAD_THREAD, drop_dead_connection)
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
