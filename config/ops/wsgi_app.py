"""Takes request bodies from a WSGI server before Django sees them.

Django reads a chunked body as an empty one. And granian drops a connection, unannounced, if a
reply leaves the body unread, which fails the client's next request.
"""

import io
from collections.abc import Callable, Iterable
from typing import Any
from wsgiref.types import InputStream, StartResponse, WSGIApplication, WSGIEnvironment

from config.base.middleware import MAX_REQUEST_BYTES
from config.ops.http import drop_charset


def with_bodies_read(application: WSGIApplication) -> WSGIApplication:
    def wrapped(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        drop_charset(environ)
        is_read = _read_small_body(environ)
        return application(environ, start_response if is_read else _closing(start_response))

    return wrapped


def _read_small_body(environ: WSGIEnvironment) -> bool:
    """False if the body is too large for the API. It is then left to be refused or streamed."""
    if "HTTP_TRANSFER_ENCODING" in environ:
        wanted = MAX_REQUEST_BYTES + 1
    else:
        wanted = int(environ.get("CONTENT_LENGTH") or 0)
        if not 0 < wanted <= MAX_REQUEST_BYTES:
            return wanted == 0
    body = _read(environ["wsgi.input"], wanted)
    is_whole = len(body) <= MAX_REQUEST_BYTES
    environ["CONTENT_LENGTH"] = str(len(body))
    # The start of a body must never pass for all of it.
    environ["wsgi.input"] = io.BytesIO(body if is_whole else b"")
    return is_whole


def _read(stream: InputStream, limit: int) -> bytes:
    body = b""
    while len(body) < limit and (part := stream.read(limit - len(body))):
        body += part
    return body


def _closing(start_response: StartResponse) -> StartResponse:
    def start(status: str, headers: list[tuple[str, str]], *rest: Any) -> Callable[[bytes], object]:
        return start_response(status, [*headers, ("Connection", "close")], *rest)

    return start
