"""Logs and metrics."""

import sys

from config.settings import environment

YUKON_METRICS_TOKEN = environment.text("YUKON_METRICS_TOKEN")

_format = environment.choice(
    "YUKON_LOG_FORMAT", "text" if sys.stderr.isatty() else "json", ("json", "text")
)
_level = environment.choice("YUKON_LOG_LEVEL", "warning", ("debug", "info", "warning", "error"))

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "json": {"()": "config.base.telemetry.logs.JsonFormatter"},
        "text": {"()": "config.base.telemetry.logs.TextFormatter"},
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": _format}},
    "root": {"handlers": ["console"], "level": _level.upper()},
    "loggers": {
        # Django warns of every 4xx, which the request log shows anyway.
        "django": {"handlers": [], "level": "ERROR"},
        # runserver's line for each request, which has the whole address.
        "django.server": {"handlers": [], "level": "CRITICAL"},
        # Below this level they log a push subscription's address and a provider's tokens.
        **{
            name: {"level": "ERROR"}
            for name in ("oauthlib", "pywebpush", "requests_oauthlib", "urllib3")
        },
    },
}
