"""Many players at once, and the check of what they were told against the database."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from typing import Self

from tests.support.client import Client
from tests.support.player import Board, Player
from tests.support.site import Site

PLAYERS_PER_HINT_TAKER = 10


def enrol(site: Site, count: int) -> tuple[Board, list[Client]]:
    position, line, sessions = site.call("tests.support.crowd_data.enrol", count)
    return Board(position, line), [Client(site.port, session) for session in sessions]


class Crowd:
    """Plays for as long as its `with` block lasts."""

    def __init__(self, site: Site, count: int, pace: float, arrival: float = 0) -> None:
        """Each of `count` players arrives within `arrival` seconds and acts every `pace`."""
        self.site, self.pace, self.arrival = site, pace, arrival
        board, clients = enrol(site, count)
        self.players = [
            Player(client, board, seed, takes_hints=seed % PLAYERS_PER_HINT_TAKER == 1)
            for seed, client in enumerate(clients)
        ]

    def __enter__(self) -> Self:
        self.stopping = threading.Event()
        self.threads = ThreadPoolExecutor(len(self.players))
        self.games = [self.threads.submit(self._play, player) for player in self.players]
        return self

    def __exit__(self, *_: object) -> None:
        self.stopping.set()
        self.threads.shutdown()
        for game in self.games:
            game.result()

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

    def _play(self, player: Player) -> None:
        due = time.monotonic() + player.dice.uniform(0, self.arrival)
        while not self.stopping.wait(due - time.monotonic()):
            player.take_turn()
            due = max(due + self.pace, time.monotonic())
