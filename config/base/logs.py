"""Log lines that carry the id of the request they belong to, and none of its secrets."""

import json
import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import UTC, datetime
from urllib.parse import unquote

from django.http import HttpRequest

request_id: ContextVar[str] = ContextVar("request_id", default="")
# What the request says in the places where a link's secret travels.
request_text: ContextVar[str] = ContextVar("request_text", default="")

SECRET_PLACES = (
    "PATH_INFO",
    "QUERY_STRING",
    "HTTP_X_EMAIL_VERIFICATION_KEY",
    "HTTP_X_PASSWORD_RESET_KEY",
)
# The shortest secret is a race's code.
LONG_WORD = re.compile(r"[A-Za-z0-9_-]{6,}")
# Such as "leaderboard", which a traceback needs.
ORDINARY_WORD = re.compile(r"[a-z_-]{,14}")


def note_secrets(request: HttpRequest) -> None:
    request_text.set(" ".join(request.META.get(place, "") for place in SECRET_PLACES))


@contextmanager
def hiding(secret: str) -> Iterator[None]:
    """For a call to a library that may log what it was given."""
    before = request_text.set(f"{request_text.get()} {secret}")
    try:
        yield
    finally:
        request_text.reset(before)


def route_of(request: HttpRequest) -> str:
    """The pattern, not the path: a path can hold a secret, and metrics need few labels."""
    return request.resolver_match.route if request.resolver_match else "other"


def _message(record: logging.LogRecord) -> str:
    """Django logs a failed request with its path, escaped, as the last argument."""
    request, arguments = getattr(record, "request", None), record.args
    if isinstance(request, HttpRequest) and isinstance(arguments, tuple):
        path = request.path.encode("unicode_escape").decode()
        if arguments[-1:] == (path,):
            return str(record.msg) % (*arguments[:-1], route_of(request))
    return record.getMessage()


def _without_secrets(text: str) -> str:
    """Any library's message or exception may quote the request."""
    given = request_text.get()
    words = set(LONG_WORD.findall(f"{given} {unquote(given)}"))
    secrets = {word.lower() for word in words if not ORDINARY_WORD.fullmatch(word)}
    return LONG_WORD.sub(lambda word: "[hidden]" if word[0].lower() in secrets else word[0], text)


class JsonFormatter(logging.Formatter):
    """One JSON object a line. Pass more fields as `extra={"fields": {...}}`."""

    def format(self, record: logging.LogRecord) -> str:
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "message": _without_secrets(_message(record)),
            "request_id": request_id.get() or None,
            **getattr(record, "fields", {}),
        }
        if record.exc_info:
            entry["exception"] = _without_secrets(self.formatException(record.exc_info))
        return json.dumps(entry, default=str)


class TextFormatter(logging.Formatter):
    """For a terminal. Control characters are spelled out, so no message can forge a line."""

    def format(self, record: logging.LogRecord) -> str:
        message = _without_secrets(_message(record))
        message = "".join(c if c.isprintable() else repr(c)[1:-1] for c in message)
        parts = (self.formatTime(record), record.levelname, request_id.get(), record.name, message)
        line = " ".join(filter(None, parts))
        if record.exc_info:
            line += "\n" + _without_secrets(self.formatException(record.exc_info))
        return line
