"""A whole site, run by `yukon serve` in processes of its own, and a client for it."""

import json
import os
import subprocess
import sys
from pathlib import Path

import requests

from tests.support.api import PASSWORD
from tests.support.servers import free_port, wait_until

ROOT = Path(__file__).parents[2]
YUKON = (sys.executable, str(ROOT / "manage.py"))


def site_environment(folder, **variables):
    inherited = {
        name: value
        for name, value in os.environ.items()
        if name not in ("DJANGO_SETTINGS_MODULE", "DATABASE_URL")
    }
    return inherited | {"YUKON_DATA_DIR": str(folder), "YUKON_POOL_SIZE": "1", **variables}


class Site:
    def __init__(self, folder, **variables):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = Path(folder) / "serve.log"
        self.environment = site_environment(folder, **variables)

    def __enter__(self):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*YUKON, "serve", "--port", str(self.port)],
                env=self.environment,
                stdout=log,
                stderr=log,
            )
        try:
            wait_until(self._is_up, "the site to start", 120)
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait(30)

    def yukon(self, *arguments, stdin=None):
        """The output of a `yukon` command run on this site's data."""
        result = subprocess.run(
            [*YUKON, *arguments], env=self.environment, input=stdin, capture_output=True, text=True
        )
        assert result.returncode == 0, result.stderr
        return result.stdout

    def python(self, code):
        """The value, as JSON carries it, that `code` leaves in `result`. Models are imported."""
        script = f"result = None\n{code}\nimport json; print(json.dumps(result, default=str))"
        return json.loads(self.yukon("shell", "-v", "0", "-c", script).splitlines()[-1])

    def _is_up(self):
        assert self.process.poll() is None, self.log.read_text()
        try:
            return requests.get(f"{self.url}/healthz", timeout=5).ok
        except requests.RequestException:
            return False


class Visitor(requests.Session):
    """An outside script's view of a running site."""

    def __init__(self, url):
        super().__init__()
        self.url = url
        self.trust_env = False
        self.get("/api/v1/me")

    def request(self, method, path, **options):
        headers = {"X-CSRFToken": self.cookies.get("csrftoken", ""), **options.pop("headers", {})}
        options.setdefault("timeout", 30)
        return super().request(method, self.url + path, headers=headers, **options)

    def sign_up(self, username):
        body = {"username": username, "password": PASSWORD}
        self.post("/_allauth/browser/v1/auth/signup", json=body).raise_for_status()
        return self
