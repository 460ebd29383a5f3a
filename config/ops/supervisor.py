"""Starts the site's processes, restarts any that dies, and stops them all together.

Each is forked from this one, so that they share one copy of Python, Django and the site's code.
"""

import ctypes
import gc
import logging
import multiprocessing
import os
import runpy
import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from types import FrameType
from typing import Any

from celery import current_app as app
from django.conf import settings
from django.db import connections

from config.base import metrics
from config.base.store import store
from config.settings.environment import PROJECT_DIR

# What more than one process would load, beside the apps.
SHARED_MODULES = ("config.urls", "granian.cli", "celery.apps.worker", "celery.worker.consumer")

logger = logging.getLogger(__name__)

RESTART_DELAY_SECONDS = 1
STOP_PATIENCE_SECONDS = 4
STOP_SIGNALS = (signal.SIGTERM, signal.SIGINT, signal.SIGHUP)
PR_SET_PDEATHSIG, PR_SET_NAME = 1, 15


def web_command(host: str, port: int) -> list[str]:
    """As `python -m` takes it."""
    return [
        *("granian", "--interface", "asginl", "--no-ws"),
        *("--host", host, "--port", str(port), "--log-level", "error"),
        *("--workers", str(settings.YUKON_WEB_PROCESSES)),
        # Idle connections count towards this, and each open page holds one.
        *("--backpressure", "20000"),
        *("--respawn-failed-workers", "--workers-kill-timeout", "3"),
        "config.asgi:application",
    ]


def run_web(host: str, port: int) -> None:
    sys.argv = web_command(host, port)
    runpy.run_module("granian", run_name="__main__")


def run_worker(queue: str) -> None:
    # A time limit needs a second process. Hints have none, since the solver keeps to its budget.
    pool = "solo" if queue == "hints" else "prefork"
    # One process may be waiting for the mail server.
    count = 2 if queue == "bulk" and settings.YUKON_SENDS_MAIL else 1
    alone: dict[str, Any] = {f"without_{step}": True for step in ("gossip", "mingle", "heartbeat")}
    app.Worker(queues=[queue], pool_cls=pool, concurrency=count, quiet=True, **alone).start()


def run_scheduler() -> None:
    app.Beat(quiet=True).run()


def _prepare_to_fork() -> None:
    for name in SHARED_MODULES:
        import_module(name)
    # No child may inherit a connection, or counts that it would report again.
    metrics.flush()
    connections.close_all()
    store.cache_clear()
    # A collection writes to each object that it visits, which would give every child its own copy.
    gc.freeze()


def _run(name: str, job: Callable[[], None]) -> None:
    """What a child does."""
    os.setpgid(0, 0)
    for number in STOP_SIGNALS:
        signal.signal(number, signal.SIG_DFL)
    if sys.platform == "linux":
        libc = ctypes.CDLL(None)
        # The kernel then stops this child even if the supervisor is killed outright.
        libc.prctl(PR_SET_PDEATHSIG, signal.SIGTERM)
        libc.prctl(PR_SET_NAME, name.encode())
    # granian and Celery import from the working directory first.
    os.chdir(PROJECT_DIR)
    job()


class Child:
    """A process in a group of its own, so that its own children can be stopped with it."""

    def __init__(self, name: str, job: Callable[[], None]) -> None:
        self.name = name
        self.job = job
        self._start()

    def revive(self) -> None:
        status = self.process.exitcode
        if status is not None and time.monotonic() - self.started > RESTART_DELAY_SECONDS:
            logger.warning("%s stopped with status %s. Starting it again.", self.name, status)
            self.kill()
            self._start()

    def kill(self) -> None:
        assert self.process.pid
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.join()

    def _start(self) -> None:
        self.started = time.monotonic()
        forking = multiprocessing.get_context("fork")
        self.process = forking.Process(target=_run, args=(self.name, self.job))
        self.process.start()


class Supervisor:
    def __init__(self) -> None:
        self.children: list[Child] = []
        self.stopping = False
        _prepare_to_fork()
        for number in STOP_SIGNALS:
            signal.signal(number, self._on_signal)

    def start(self, name: str, job: Callable[[], None]) -> None:
        """`name` is what `top` shows, of 15 characters at most."""
        self.children.append(Child(name, job))

    def watch(self) -> bool:
        """Look after the children for a moment. False once told to stop."""
        time.sleep(0.05)
        for child in self.children:
            if not self.stopping:
                child.revive()
        return not self.stopping

    def stop(self) -> None:
        for child in self.children:
            child.process.terminate()
        deadline = time.monotonic() + STOP_PATIENCE_SECONDS
        for child in self.children:
            child.process.join(max(0, deadline - time.monotonic()))
            child.kill()

    def _on_signal(self, number: int, frame: FrameType | None) -> None:
        self.stopping = True
