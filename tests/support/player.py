"""One player of a crowd, who remembers what the site acknowledged."""

import asyncio
import random
import threading
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from games.rules import DECK, VARIANTS, legal_moves, parse_position
from games.rules.actions import Undo
from tests.support.async_client import AsyncClient
from tests.support.client import NO_REPLY, Client, Reply
from tests.support.page_sending import RECORDING, SendQueue

BOARD = "/api/v1/daily/today/kings"
PATIENCE_SECONDS = 60
# The longest that a player waits on the Start screen, and the time on each screen after a win.
START_SCREEN_SECONDS, SECONDS_ON_A_SCREEN = 30, 10
# How often the page loads again while it has no live stream.
ASK_SECONDS = 2


@dataclass(frozen=True)
class Board:
    position: str
    line: list[str]
    date: str


@dataclass
class Journal:
    replies: list[tuple[str, int, float]] = field(default_factory=list)
    """The kind and status of every request, and the seconds from when it was due."""
    acknowledged: dict[str, list[str]] = field(default_factory=dict)
    """The actions of each game."""
    daily_wins: list[str] = field(default_factory=list)
    daily_requests: Counter[str] = field(default_factory=Counter)
    """By kind, the requests made before the player's second game."""

    def count(self, kind: str) -> None:
        if len(self.acknowledged) < 2 and kind != "new game":
            self.daily_requests[kind] += 1


def wait_for_hint(client: Client, game_id: str) -> Reply:
    """The answer, timed from the first time of asking."""
    started = time.perf_counter()
    while (reply := client.post(f"/api/v1/games/{game_id}/hint")).status == 202:
        time.sleep(reply.body["retry_ms"] / 1000)
    return Reply(reply.status, reply.body, time.perf_counter() - started)


class Player:
    """Plays the daily board along its winning line, and then ordinary games, a request a move.

    A player who `takes_hints` strays from the line and asks the way at every move instead.
    """

    def __init__(self, client: AsyncClient, board: Board, seed: int, takes_hints: bool) -> None:
        self.client = client
        self.board = board
        self.dice = random.Random(seed)
        self.takes_hints = takes_hints
        self.journal = Journal()
        self.stopping = threading.Event()
        self.game: dict[str, Any] = {}

    async def play(self, start: float, pace: float) -> None:
        """Turns keep to their timetable, so a slow reply also counts against those it delays."""
        due = start
        await self._before_start(start)
        while await self._wait_for_turn(due):
            if not self.game:
                self._begin(await self._call("start", f"POST {BOARD}/play", {}, due))
            elif self.game["status"] == "won":
                await self._deal(due)
            else:
                await self._move(due)
            if self.game["status"] == "won":
                due = await self._after_win(due)
            elif self.dice.random() < 0.05:
                await self._read_leaderboard()
            due += pace
        self.client.close()

    async def _before_start(self, start: float) -> None:
        pass

    async def _wait_for_turn(self, due: float) -> bool:
        return await self._sleep_until(due)

    async def _after_win(self, due: float) -> float:
        """Returns the moment from which the next turn is counted."""
        await self._read_leaderboard()
        return due

    async def _sleep_until(self, moment: float) -> bool:
        """False if the crowd is stopping."""
        while not self.stopping.is_set():
            if (seconds := moment - time.monotonic()) <= 0:
                return True
            await asyncio.sleep(min(seconds + 0.001, 2.5))
        return False

    async def _read_leaderboard(self) -> None:
        """Asked for once. A player whose leaderboard fails plays on."""
        self.journal.count("leaderboard")
        reply = await self.client.send(f"GET {BOARD}/leaderboard", None, time.monotonic())
        self.journal.replies.append(("leaderboard", reply.status, reply.seconds))

    async def _deal(self, due: float) -> None:
        options = {"winnable": True} if self.takes_hints else {"position": self.board.position}
        body = {"variant": "kings", **options}
        self._begin(await self._call("new game", "POST /api/v1/games", body, due))

    def _begin(self, game: dict[str, Any]) -> None:
        self.game = game
        self.journal.acknowledged[game["id"]] = []

    def _along_line(self, depth: int) -> str:
        return "undo" if depth and self.dice.random() < 0.05 else self.board.line[depth]

    async def _move(self, due: float) -> None:
        if not self.takes_hints:
            action = self._along_line(self.game["depth"])
        elif self.game["depth"] and self.dice.random() < 0.05:
            action = "undo"
        elif self.dice.random() < 0.1 and (stray := self._any_move()):
            action = stray
        else:
            hint = await self._call("hint", f"POST /api/v1/games/{self.game['id']}/hint", {}, due)
            action = str(hint["move"] or (Undo(hint["undo"]) if hint["undo"] else "restart"))
            due = time.monotonic()
        await self._send([action], due)

    def _any_move(self) -> str | None:
        """Face-down cards make no difference to which moves are legal, so any will do there."""
        text = str(self.game["position"])
        for card in DECK:
            if card not in text:
                text = text.replace("??", card, 1)
        moves = list(legal_moves(parse_position(VARIANTS["kings"], text)))
        return str(self.dice.choice(moves)) if moves else None

    async def _send(self, actions: list[str], due: float, **more: object) -> None:
        body = {"version": self.game["version"], "actions": actions, **more}
        request = f"POST /api/v1/games/{self.game['id']}/actions"
        self.game = await self._call("action", request, body, due)
        self.journal.acknowledged[self.game["id"]] += actions
        if self.game["status"] == "won" and self.game["daily"]:
            self.journal.daily_wins.append(self.game["id"])

    async def _call(self, kind: str, request: str, body: object, due: float) -> dict[str, Any]:
        """Send the same request until it is answered, as the page's queue does."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while True:
            self.journal.count(kind)
            reply = await self.client.send(request, body, due)
            if reply.status == 202:
                await asyncio.sleep(reply.body["retry_ms"] / 1000)
                continue
            self.journal.replies.append((kind, reply.status, reply.seconds))
            if reply.status in (200, 201):
                return dict(reply.body)
            if reply.status not in (NO_REPLY, 429, 503) or time.monotonic() > deadline:
                raise RuntimeError(f"{kind} got {reply.status}: {reply.body}")
            await asyncio.sleep(0.2)


class PagePlayer(Player):
    """Sends moves as the page does, and makes the recorded requests of the screens around a game.

    The page sends what is waiting before a hint, so one who takes hints still sends each move.
    """

    queue: SendQueue | None = None
    has_scores = False

    async def play(self, start: float, pace: float) -> None:
        async with asyncio.TaskGroup() as self.loads:
            await super().play(start, pace)
        self.client.close()

    async def _before_start(self, start: float) -> None:
        opened = start - self.dice.uniform(1, START_SCREEN_SECONDS)
        await self._visit("Start screen", opened, start)

    def _begin(self, game: dict[str, Any]) -> None:
        super()._begin(game)
        if not self.takes_hints:
            self.queue = SendQueue(parse_position(VARIANTS["kings"], self.board.position))

    async def _wait_for_turn(self, due: float) -> bool:
        if self.queue and self.queue.due <= due and await self._sleep_until(self.queue.due):
            await self._send_waiting(self.queue)
        return await self._sleep_until(due)

    async def _move(self, due: float) -> None:
        if not self.queue:
            await super()._move(due)
            return
        self.queue.push(self._along_line(self.queue.trail.depth), due)
        if self.queue.due <= due:
            await self._send_waiting(self.queue)

    async def _send_waiting(self, queue: SendQueue) -> None:
        due, waiting = queue.due, queue.pop()
        ago_ms = [round((time.monotonic() - at) * 1000) for _, at in waiting]
        await self._send([action for action, _ in waiting], due, ago_ms=ago_ms)

    async def _after_win(self, due: float) -> float:
        due = time.monotonic()
        for screen in ("daily win", "leaderboard page") if self.game["daily"] else ("other win",):
            await self._visit(screen, due, due + SECONDS_ON_A_SCREEN)
            due += SECONDS_ON_A_SCREEN
        return due

    async def _visit(self, screen: str, opened: float, closed: float) -> None:
        """A screen's requests go side by side, and none holds the player on it."""
        streams = []
        self.has_scores = self.game.get("assisted", False)
        for second, request in RECORDING["screens"][screen]["loads"]:
            if opened + second >= closed or not await self._sleep_until(opened + second):
                break
            if "/live?" in request:
                streams.append(asyncio.create_task(self._follow(screen, request)))
            elif not (self.has_scores and request.endswith("/scores")):
                self._load(screen, request, opened + second)
        await self._sleep_until(closed)
        for stream in streams:
            stream.cancel()

    async def _follow(self, screen: str, request: str) -> None:
        """Load again when told, one load at a time, as frontend/src/api/useQuery.ts does."""
        told = asyncio.Event()

        async def reload() -> None:
            while await told.wait():
                told.clear()
                requests = RECORDING["screens"][screen]["when told"]
                await asyncio.wait([self._load(screen, one, time.monotonic()) for one in requests])

        async with asyncio.TaskGroup() as group:
            group.create_task(reload())
            with suppress(OSError):
                async for _ in self.client.events(self._fill(request)):
                    told.set()
            while await self._sleep_until(time.monotonic() + ASK_SECONDS):
                told.set()

    def _load(self, screen: str, request: str, due: float) -> asyncio.Task[None]:
        async def load() -> None:
            reply = await self.client.send(filled, None, due)
            self.journal.replies.append((screen, reply.status, reply.seconds))
            if request.endswith("/scores") and reply.status == 200 and reply.body["scores"]:
                self.has_scores = True

        self.journal.count(screen)
        filled = self._fill(request)
        return self.loads.create_task(load())

    def _fill(self, request: str) -> str:
        return request.format(date=self.board.date, game=self.game.get("id"))
