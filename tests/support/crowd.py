"""Many players at once, and the check of what they were told against the database."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from typing import Self

import uvloop

from tests.support.async_client import AsyncClient
from tests.support.client import Client
from tests.support.player import BOARD, START_SCREEN_SECONDS, Board, PagePlayer, Player
from tests.support.site import Site

PLAYERS_PER_HINT_TAKER = 10


def enrol(site: Site, count: int) -> tuple[Board, list[Client]]:
    position, line, sessions = site.call("tests.support.crowd_data.enrol", count)
    clients = [Client(site.port, session) for session in sessions]
    date = Client(site.port, sessions[0]).get(BOARD).body["date"]
    return Board(position, line, date), clients


class Crowd:
    """Plays for as long as its `with` block lasts, on an event loop in another thread."""

    def __init__(
        self, site: Site, count: int, pace: float, arrival: float = 0, as_page: bool = False
    ) -> None:
        """Each of `count` players presses Start within `arrival` seconds and acts every `pace`."""
        self.site, self.pace, self.arrival = site, pace, arrival
        self.seconds_before_start = START_SCREEN_SECONDS if as_page else 0
        board, clients = enrol(site, count)
        self.players = [
            (PagePlayer if as_page else Player)(
                AsyncClient(site.port, client.cookies["sessionid"]),
                board,
                seed,
                takes_hints=seed % PLAYERS_PER_HINT_TAKER == 1,
            )
            for seed, client in enumerate(clients)
        ]

    def __enter__(self) -> Self:
        self.thread = ThreadPoolExecutor(1)
        self.playing = self.thread.submit(uvloop.run, self._play())
        return self

    def __exit__(self, *_: object) -> None:
        for player in self.players:
            player.stopping.set()
        self.thread.shutdown()
        self.playing.result()

    @property
    def replies(self) -> list[tuple[str, int, float]]:
        return [reply for player in self.players for reply in player.journal.replies]

    def differences(self) -> list[str]:
        """Every acknowledged action or daily win that the database lacks, or has twice."""
        logs, versions, results = self.site.call("tests.support.crowd_data.stored_games")
        faults = []
        for journal in (player.journal for player in self.players):
            for game, actions in journal.acknowledged.items():
                if logs.get(game) != actions or versions[game] != len(actions):
                    faults.append(f"{game}: acknowledged {actions}, stored {logs.get(game)}")
                if results.count(game) != journal.daily_wins.count(game):
                    faults.append(f"{game}: {results.count(game)} results")
        return faults

    async def _play(self) -> None:
        first = time.monotonic() + self.seconds_before_start
        async with asyncio.TaskGroup() as games:
            for player in self.players:
                start = first + player.dice.uniform(0, self.arrival)
                games.create_task(player.play(start, self.pace))
