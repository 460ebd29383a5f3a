"""Log lines that carry the id of the request they belong to."""

import json
import logging
from contextvars import ContextVar
from datetime import UTC, datetime

request_id: ContextVar[str] = ContextVar("request_id", default="")


class JsonFormatter(logging.Formatter):
    """One JSON object a line. Pass more fields as `extra={"fields": {...}}`."""

    def format(self, record: logging.LogRecord) -> str:
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "message": record.getMessage(),
            "request_id": request_id.get() or None,
            **getattr(record, "fields", {}),
        }
        if record.exc_info:
            entry["exception"] = self.formatException(record.exc_info)
        return json.dumps(entry, default=str)


class TextFormatter(logging.Formatter):
    """For a terminal. Control characters are spelled out, so no message can forge a line."""

    def formatMessage(self, record: logging.LogRecord) -> str:  # noqa: N802
        message = "".join(c if c.isprintable() else repr(c)[1:-1] for c in record.message)
        parts = (self.formatTime(record), record.levelname, request_id.get(), record.name, message)
        return " ".join(filter(None, parts))
