"""Turns an ASGI request into a WSGI one, once its whole body has come."""

import asyncio
import re
import sys
from collections.abc import Awaitable, Callable
from tempfile import SpooledTemporaryFile
from typing import IO, Any
from urllib.parse import unquote

from config.base.errors import Refusal, disk_full
from config.base.http.middleware import MAX_REQUEST_BYTES, request_too_large

Receive = Callable[[], Awaitable[dict[str, Any]]]

# Above the 5 MB that a file of deals may have, so that its own form can refuse most larger ones.
MAX_ADMIN_BYTES = 32 * 1024 * 1024
BODY_SECONDS = 20
ADMIN_BODY_SECONDS = 300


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
        name, value = (
            raw_name.decode("latin-1").upper().replace("-", "_"),
            raw_value.decode("latin-1"),
        )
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
    """Put the body in `environ`, and return it for the caller to close. Raises Refusal."""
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
        detail = f"The request did not arrive whole within {seconds} s. Send it again."
        raise Refusal("request_timeout", detail, 408) from None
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
