"""A player who sends what the page sends, and remembers what the site acknowledged."""

import random
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from games.rules import DECK, VARIANTS, legal_moves, parse_position
from games.rules.actions import Undo
from tests.support.client import NO_REPLY, Client, Reply

BOARD = "/api/v1/daily/today/kings"
PATIENCE_SECONDS = 60


@dataclass(frozen=True)
class Board:
    position: str
    line: list[str]


@dataclass
class Journal:
    replies: list[tuple[str, int, float]] = field(default_factory=list)
    """The kind, status and seconds of every request."""
    acknowledged: dict[str, list[str]] = field(default_factory=dict)
    """The actions of each game."""
    daily_wins: list[str] = field(default_factory=list)


def wait_for_hint(client: Client, game_id: str) -> Reply:
    """The answer, timed from the first time of asking."""
    started = time.perf_counter()
    while (reply := client.post(f"/api/v1/games/{game_id}/hint")).status == 202:
        time.sleep(reply.body["retry_ms"] / 1000)
    return Reply(reply.status, reply.body, time.perf_counter() - started)


class Player:
    """Plays the daily board along its winning line, and then ordinary games.

    A player who `takes_hints` strays from the line and asks the way at every move instead.
    """

    def __init__(self, client: Client, board: Board, seed: int, takes_hints: bool = False) -> None:
        self.client = client
        self.board = board
        self.dice = random.Random(seed)
        self.takes_hints = takes_hints
        self.journal = Journal()
        self.game: dict[str, Any] = {}

    def take_turn(self) -> None:
        if not self.game:
            self._begin(self._call("start", lambda: self.client.post(f"{BOARD}/play")))
        elif self.game["status"] == "won":
            options = {"winnable": True} if self.takes_hints else {"position": self.board.position}
            body = {"variant": "kings", **options}
            self._begin(self._call("new game", lambda: self.client.post("/api/v1/games", body)))
        else:
            self._act(self._choose())
        if self.dice.random() < 0.05 or self.game["status"] == "won":
            self._call("leaderboard", lambda: self.client.get(f"{BOARD}/leaderboard"))

    def _begin(self, game: dict[str, Any]) -> None:
        self.game = game
        self.journal.acknowledged[game["id"]] = []

    def _choose(self) -> str:
        if self.game["depth"] and self.dice.random() < 0.05:
            return "undo"
        if not self.takes_hints:
            return self.board.line[int(self.game["depth"])]
        if self.dice.random() < 0.1 and (stray := self._any_move()):
            return stray
        hint = self._call("hint", lambda: wait_for_hint(self.client, self.game["id"]))
        return str(hint["move"] or (Undo(hint["undo"]) if hint["undo"] else "restart"))

    def _any_move(self) -> str | None:
        """Face-down cards make no difference to which moves are legal, so any will do there."""
        text = str(self.game["position"])
        for card in DECK:
            if card not in text:
                text = text.replace("??", card, 1)
        moves = list(legal_moves(parse_position(VARIANTS["kings"], text)))
        return str(self.dice.choice(moves)) if moves else None

    def _act(self, action: str) -> None:
        body = {"version": self.game["version"], "actions": [action]}
        path = f"/api/v1/games/{self.game['id']}/actions"
        self.game = self._call("action", lambda: self.client.post(path, body))
        self.journal.acknowledged[self.game["id"]].append(action)
        if self.game["status"] == "won" and self.game["daily"]:
            self.journal.daily_wins.append(self.game["id"])

    def _call(self, kind: str, request: Callable[[], Reply]) -> dict[str, Any]:
        """Send the same request until it is answered, as the page's queue does."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while True:
            reply = request()
            self.journal.replies.append((kind, reply.status, reply.seconds))
            if reply.status in (200, 201):
                return dict(reply.body)
            if reply.status not in (NO_REPLY, 429, 503) or time.monotonic() > deadline:
                raise RuntimeError(f"{kind} got {reply.status}: {reply.body}")
            time.sleep(0.2)
