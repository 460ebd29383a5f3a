"""A player in a race, who sends each request until it is answered, as the page does."""

import time
from collections.abc import Callable
from typing import Any

from tests.support.client import NO_REPLY, Client, Reply

RACES = "/api/v1/races"
PATIENCE_SECONDS = 60


class Racer:
    def __init__(self, port: int) -> None:
        self.client = Client(port)
        self.race: dict[str, Any] = {}
        self.version = 0
        self.failures: list[int] = []

    @property
    def address(self) -> str:
        return f"{RACES}/{self.race['code']}"

    @property
    def own(self) -> dict[str, Any]:
        return next(player for player in self.race["players"] if player["mine"])

    def open(self, variant: str) -> None:
        self.race = self._send(lambda: self.client.post(RACES, {"variant": variant}))

    def join(self, host: "Racer") -> None:
        self.race = self._send(lambda: self.client.post(f"{host.address}/join"))

    def start(self) -> None:
        self.race = self._send(lambda: self.client.post(f"{self.address}/start"))

    def read(self) -> dict[str, Any]:
        self.race = self._send(lambda: self.client.get(self.address))
        return self.race

    def act(self, *actions: str) -> None:
        path = f"/api/v1/games/{self.race['game']}/actions"
        body = {"version": self.version, "actions": actions}
        self.version = self._send(lambda: self.client.post(path, body))["version"]

    def _send(self, request: Callable[[], Reply]) -> dict[str, Any]:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while (reply := request()).status not in (200, 201):
            self.failures.append(reply.status)
            if reply.status not in (NO_REPLY, 429, 503) or time.monotonic() > deadline:
                raise RuntimeError(f"{reply.status}: {reply.body}")
            time.sleep(0.2)
        return dict(reply.body)


def gather(port: int, count: int, variant: str = "kings") -> list[Racer]:
    """Guests in one lobby, the host first."""
    host, *others = racers = [Racer(port) for _ in range(count)]
    host.open(variant)
    for other in others:
        other.join(host)
    return racers
