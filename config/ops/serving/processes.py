"""The command line of each of the site's processes."""

import sys

from django.conf import settings

CELERY = (sys.executable, "-m", "celery", "--quiet", "--app", "config.celery")


def web(host: str, port: int) -> list[str]:
    return [
        *(sys.executable, "-m", "granian", "--interface", "asginl", "--no-ws"),
        *("--host", host, "--port", str(port), "--log-level", "error"),
        *("--workers", str(settings.YUKON_WEB_PROCESSES)),
        # Idle connections count towards this, and each open page holds one.
        *("--backpressure", "20000"),
        *("--respawn-failed-workers", "--workers-kill-timeout", "3"),
        "config.asgi:application",
    ]


def worker(queue: str) -> list[str]:
    return [
        *(*CELERY, "worker", "--queues", queue, "--hostname", f"{queue}@%h"),
        *("--concurrency", "1", "--without-gossip", "--without-mingle", "--without-heartbeat"),
    ]


def scheduler() -> list[str]:
    return [*CELERY, "beat"]
