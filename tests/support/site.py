"""A whole site in processes of its own. The benchmarks use it too, so it has annotations."""

import json
import os
import subprocess
import sys
import tempfile
import threading
import time
import weakref
from functools import cache, cached_property
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import Any, Self

import psutil

from tests.support.servers import free_port, wait_until

ROOT = Path(__file__).parents[2]
YUKON = (sys.executable, str(ROOT / "manage.py"))
# So that the day does not change in the middle of a run.
ZONE_NEAR_NOON = f"Etc/GMT{time.gmtime().tm_hour - 12:+}"


def site_environment(folder: Path, **variables: str) -> dict[str, str]:
    """This process's environment, without anything that could point at a real site."""
    ours = ("YUKON_", "DJANGO_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL")
    inherited = {
        name: value
        for name, value in os.environ.items()
        if name == "YUKON_APP_DIR" or not name.startswith(ours)
    }
    defaults = {
        "YUKON_POOL_SIZE": "1",
        "YUKON_FAIR_SHARE": "0",
        "YUKON_PREPARED_ODDS": "0",
        "YUKON_PAST_DAYS": "0",
        "YUKON_TIME_ZONE": ZONE_NEAR_NOON,
    }
    return inherited | defaults | {"YUKON_DATA_DIR": str(folder), **variables}


@cache
def _migrated_database() -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        Site(Path(folder)).yukon("migrate", "--skip-checks")
        return Path(folder, "yukon.sqlite3").read_bytes()


def _stop(process: subprocess.Popen[str]) -> None:
    process.kill()
    process.communicate()


class Site:
    """Run by `yukon serve` inside a `with` block; its commands work outside one too."""

    command: tuple[str, ...] = YUKON
    # What runs `call`, and the folder from which it imports `tests`.
    inside: tuple[str, ...] = (sys.executable, "-m", "tests.support.inside")
    root = ROOT

    def __init__(self, folder: Path, **variables: str) -> None:
        self.folder = folder
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = folder / "serve.log"
        self.environment = site_environment(folder, **variables)
        self._calling = threading.Lock()
        folder.mkdir(exist_ok=True)

    def __enter__(self) -> Self:
        if self.command == YUKON and "DATABASE_URL" not in self.environment:
            self.create_tables()
        self.process = self.spawn(*self.command, "serve", "--port", str(self.port))
        try:
            wait_until(self._has_started, "the site to start", 120)
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.process.terminate()
        self.process.wait(30)

    def create_tables(self) -> None:
        """What `yukon migrate` does for a new site. SQLite's are a copy, which is made once."""
        database = self.folder / "yukon.sqlite3"
        if "DATABASE_URL" in self.environment:
            self.yukon("migrate", "--skip-checks")
        elif not database.exists():
            database.write_bytes(_migrated_database())

    def spawn(self, *command: str, **variables: str) -> subprocess.Popen[bytes]:
        with self.log.open("a") as log:
            environment = self.environment | variables
            return subprocess.Popen(
                command, env=environment, cwd=self.folder, stdout=log, stderr=log, process_group=0
            )

    def run(self, *arguments: str, stdin: str = "") -> subprocess.CompletedProcess[str]:
        """Run a `yukon` command on this site's data."""
        return subprocess.run(
            [*self.command, *arguments],
            env=self.environment,
            cwd=self.folder,
            input=stdin,
            capture_output=True,
            text=True,
        )

    def yukon(self, *arguments: str, stdin: str = "") -> str:
        """The output of a `yukon` command that must succeed."""
        result = self.run(*arguments, stdin=stdin)
        assert result.returncode == 0, result.stderr
        return result.stdout

    def call(self, function: str, *arguments: object) -> Any:
        """The value of a function, named by its dotted path, run on this site's data.

        The arguments and the value travel as JSON. All calls share one process, which keeps the
        environment that the site had at the first.
        """
        with self._calling:
            assert self._inside.stdin
            assert self._inside.stdout
            print(json.dumps([function, arguments]), file=self._inside.stdin, flush=True)
            line = self._inside.stdout.readline()
        assert line, (self.folder / "calls.log").read_text()
        answer = json.loads(line)
        assert "error" not in answer, answer["error"]
        return answer["value"]

    @cached_property
    def _inside(self) -> subprocess.Popen[str]:
        with (self.folder / "calls.log").open("a") as log:
            process = subprocess.Popen(
                self.inside,
                env=self.environment,
                cwd=self.root,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )
        weakref.finalize(self, _stop, process)
        return process

    def is_ready(self) -> bool:
        connection = HTTPConnection("127.0.0.1", self.port, timeout=5)
        try:
            connection.request("GET", "/healthz")
            return connection.getresponse().status == 200
        except (OSError, HTTPException):
            return False
        finally:
            connection.close()

    def _has_started(self) -> bool:
        assert self.process.poll() is None, self.log.read_text()
        return self.is_ready()


def processes(site: Site, word: str = "") -> list[psutil.Process]:
    """The site's processes whose name or command line, or whose parent's, has the word."""
    children = psutil.Process(site.process.pid).children()
    chosen = [child for child in children if word in " ".join([child.name(), *child.cmdline()])]
    return [process for child in chosen for process in (child, *child.children(recursive=True))]
