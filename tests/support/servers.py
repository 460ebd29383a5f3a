"""Real PostgreSQL, PgBouncer and Redis, each on a free loopback port and in a scratch folder."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Self, TypeVar

import psycopg
import redis

Value = TypeVar("Value")


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def wait_until(condition: Callable[[], Value], what: str, seconds: float = 60) -> Value:
    """The first true value of `condition()`."""
    started = time.monotonic()
    while not (value := condition()):
        waited = time.monotonic() - started
        assert waited < seconds, f"Waited {seconds} s for {what}."
        # Asking costs CPU that the awaited work needs, so a long wait asks less often.
        time.sleep(min(0.02 + waited / 10, 0.25))
    return value


def postgresql_programs() -> Path | None:
    """The folder that holds initdb, or None. Debian keeps it off the PATH."""
    debian = map(str, sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")))
    found = [*debian, shutil.which("initdb")]
    return next((Path(path).resolve().parent for path in found if path), None)


class Postgresql:
    MISSING = "PostgreSQL is not installed"

    def __init__(self, *options: str) -> None:
        self.options = options
        self.port = free_port()
        self.url = f"postgres://yukon@127.0.0.1:{self.port}/postgres"
        self.folder = Path(tempfile.mkdtemp(prefix="yukon-postgresql-"))
        # PostgreSQL refuses to run as root.
        self.user = "nobody" if os.geteuid() == 0 else None
        if self.user:
            shutil.chown(self.folder, self.user)

    @staticmethod
    def is_installed() -> bool:
        return postgresql_programs() is not None

    def __enter__(self) -> Self:
        self._run("initdb", "-U", "yukon", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        if (self.folder / "data" / "postmaster.pid").exists():
            self.stop("immediate")
        shutil.rmtree(self.folder, ignore_errors=True)

    def start(self) -> None:
        options = f"-p {self.port} -h 127.0.0.1 -k {self.folder} {' '.join(self.options)}"
        self._run("pg_ctl", "start", "-w", "-l", "server.log", "-o", options)

    def stop(self, mode: str = "fast") -> None:
        self._run("pg_ctl", "stop", "-w", "-m", mode)

    def copy(self, name: str) -> str:
        """The URL of a new database that holds what the first one does."""
        with psycopg.connect(self.url, autocommit=True) as database:
            database.execute(f"CREATE DATABASE {name} TEMPLATE postgres")
        return f"{self.url.rpartition('/')[0]}/{name}"

    def _run(self, program: str, *arguments: str) -> None:
        programs = postgresql_programs()
        assert programs, self.MISSING
        command = [str(programs / program), "-D", "data", *arguments]
        result = subprocess.run(command, cwd=self.folder, user=self.user, capture_output=True)
        assert result.returncode == 0, result.stderr.decode()


class PgBouncer:
    """In transaction mode, giving each transaction another connection than the last one had."""

    MISSING = "PgBouncer is not installed"
    # Debian keeps it off an ordinary user's PATH.
    PROGRAM = shutil.which("pgbouncer") or "/usr/sbin/pgbouncer"

    def __init__(self, postgresql: Postgresql) -> None:
        self.postgresql = postgresql
        self.port = free_port()
        self.url = f"postgres://yukon@127.0.0.1:{self.port}/postgres"

    @classmethod
    def is_installed(cls) -> bool:
        return Path(cls.PROGRAM).exists()

    def __enter__(self) -> Self:
        lines = [
            "[databases]",
            f"* = host=127.0.0.1 port={self.postgresql.port} user=yukon",
            "[pgbouncer]",
            "listen_addr = 127.0.0.1",
            f"listen_port = {self.port}",
            "unix_socket_dir =",
            "auth_type = any",
            "pool_mode = transaction",
            "server_round_robin = 1",
        ]
        file = self.postgresql.folder / "pgbouncer.ini"
        file.write_text("\n".join(lines) + "\n")
        self.process = subprocess.Popen([self.PROGRAM, "--quiet", file], user=self.postgresql.user)
        wait_until(lambda: _listens(self.port), "PgBouncer to start")
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.wait()


class Redis:
    MISSING = "Redis is not installed"

    def __init__(self, *options: str) -> None:
        self.options = options
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.client = redis.Redis.from_url(self.url, socket_timeout=2)

    @staticmethod
    def is_installed() -> bool:
        return shutil.which("redis-server") is not None

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()

    def start(self) -> None:
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen([*command, *self.options], stdout=subprocess.DEVNULL)
        wait_until(lambda: _listens(self.port), "Redis to start")

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()


def _listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
