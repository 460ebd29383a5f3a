"""Starts the site's processes, restarts any that dies, and stops them all together."""

import ctypes
import logging
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from types import FrameType

from django.conf import settings

from config.settings.environment import PROJECT_DIR

CELERY = (sys.executable, "-m", "celery", "--quiet", "--app", "config.celery")

logger = logging.getLogger(__name__)

RESTART_DELAY_SECONDS = 1
STOP_PATIENCE_SECONDS = 4
PR_SET_PDEATHSIG = 1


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


def _stop_when_orphaned() -> None:
    """On Linux, have the kernel stop this child even if the supervisor is killed outright."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGTERM)


class Child:
    """A process in a group of its own, so that its own children can be stopped with it."""

    def __init__(self, name: str, command: list[str]) -> None:
        self.name = name
        self.command = command
        self._start()

    def revive(self) -> None:
        status = self.process.poll()
        if status is not None and time.monotonic() - self.started > RESTART_DELAY_SECONDS:
            logger.warning("The %s stopped with status %s. Starting it again.", self.name, status)
            self.kill()
            self._start()

    def kill(self) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def _start(self) -> None:
        self.started = time.monotonic()
        self.process = subprocess.Popen(
            self.command,
            stdin=subprocess.DEVNULL,
            process_group=0,
            preexec_fn=_stop_when_orphaned,
            # granian and Celery import from the working directory first.
            cwd=PROJECT_DIR,
            env=os.environ | {"YUKON_DATA_DIR": str(settings.YUKON_DATA_DIR)},
        )


class Supervisor:
    def __init__(self) -> None:
        self.children: list[Child] = []
        self.stopping = False
        for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
            signal.signal(number, self._on_signal)

    def start(self, name: str, command: list[str]) -> None:
        self.children.append(Child(name, command))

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
            with suppress(subprocess.TimeoutExpired):
                child.process.wait(max(0, deadline - time.monotonic()))
            child.kill()

    def _on_signal(self, number: int, frame: FrameType | None) -> None:
        self.stopping = True
