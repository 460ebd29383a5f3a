"""Runs the commands of docker-compose.yml as plain processes, on real PostgreSQL and Redis."""

import os
import re
import secrets
import shlex
import signal
import subprocess
import sys
import time
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

import psycopg
import yaml

from tests.support.servers import wait_until
from tests.support.site import ROOT, Site

COMPOSE_FILE = ROOT / "docker-compose.yml"
LONG_RUNNING = ("web", "hints", "bulk", "beat")


def compose_services(**variables):
    def substitute(match):
        name, default = match.groups()
        return "$" if name is None else variables.get(name, default)

    text = re.sub(r"\$\$|\$\{(\w+):[-?]([^}]*)\}", substitute, COMPOSE_FILE.read_text())
    return yaml.safe_load(text)["services"]


class Deployment(Site):
    def __init__(self, folder, postgresql, redis):
        self.postgresql, self.redis = postgresql, redis
        self.services = compose_services(
            YUKON_SECRET_KEY=secrets.token_hex(32),
            YUKON_METRICS_TOKEN="metrics-token",
            YUKON_POOL_SIZE="1",
            YUKON_FAIR_SHARE="0",
            YUKON_PREPARED_ODDS="0",
            YUKON_PAST_DAYS="0",
            YUKON_MIN_MS_PER_MOVE="0",
        )
        variables = {
            name: "" if value is None else str(value)
            for name, value in self.services["web"]["environment"].items()
        }
        variables |= {
            "DATABASE_URL": postgresql.url,
            "REDIS_URL": redis.url,
            "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
            "CLOCK_OFFSET_FILE": str(folder / "clock"),
        }
        super().__init__(folder, **variables)
        self.running = []
        self.set_clock(datetime(2031, 3, 3, 12, tzinfo=UTC))

    def __enter__(self):
        assert self.start("migrate").wait() == 0, self.log.read_text()
        try:
            for service in LONG_RUNNING:
                self.start(service)
            for service in LONG_RUNNING:
                self.wait_until_healthy(service)
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        for service in LONG_RUNNING:
            self.kill(service)

    def start(self, service):
        """What the restart policy does, in a new container."""
        alive_file = "alive-scheduler" if service == "beat" else f"alive-{service}"
        (self.folder / alive_file).unlink(missing_ok=True)
        process = self.spawn(
            *map(self._on_loopback, shlex.split(self.services[service]["command"]))
        )
        self.running.append((service, process))
        return process

    def processes(self, service):
        return [process for name, process in self.running if name == service]

    def kill(self, service):
        for process in self.processes(service):
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
            self.running.remove((service, process))

    def is_healthy(self, service):
        kind, *command = map(self._on_loopback, self.services[service]["healthcheck"]["test"])
        command = ["sh", "-c", *command] if kind == "CMD-SHELL" else command
        return subprocess.run(command, env=self.environment, capture_output=True).returncode == 0

    def wait_until_healthy(self, service):
        if service == "web":  # Its own check starts Python, which is too dear to repeat.
            wait_until(self.is_ready, "the web server to start", 120)
        wait_until(lambda: self.is_healthy(service), f"{service} to be healthy", 120)

    def now(self):
        return datetime.fromtimestamp(time.time() + self.offset, UTC)

    def set_clock(self, moment):
        self.offset = moment.timestamp() - time.time()
        draft = self.folder / "clock.draft"
        draft.write_text(str(self.offset))
        draft.replace(self.folder / "clock")

    def count(self, rows):
        with psycopg.connect(self.postgresql.url) as database:
            return database.execute(f"SELECT count(*) FROM {rows}").fetchone()[0]

    def _on_loopback(self, word):
        return "127.0.0.1" if word == "::" else word.replace("8000", str(self.port))
