"""python -m benchmarks.load.action_cost: the CPU for one action, on PostgreSQL.

It counts the web process, PostgreSQL and Redis together, and is set against /livez, which returns
constant JSON through the same middleware. Both games are logged-in players' Kings games on one
deal, and make the same requests; one has 5,000 actions behind it, all of them moves that undo could
take back. Rate limits stay on.
"""

import argparse
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks.load.stack import Stack, running_site
from games.rules import VARIANTS, legal_moves, makes_progress, parse_move, parse_position, play
from games.rules.moves import locate
from tests.support.client import Client
from tests.support.crowd import enrol
from tests.support.player import Board

ROUNDS = 5
ACTIONS_A_ROUND = 400
CONSTANTS_A_ROUND = 1000
LONG_GAME = 5000
TAKE_ACTIONS = "tests.support.crowd_data.take_actions"


class Game:
    def __init__(self, client: Client, position: str, opening: list[str]) -> None:
        self.client = client
        self.state = self._post("/api/v1/games", {"variant": "kings", "position": position})
        for start in range(0, len(opening), 200):
            self.send(*opening[start : start + 200])

    def send(self, *actions: str) -> None:
        body = {"version": self.state["version"], "actions": actions}
        self.state = self._post(f"/api/v1/games/{self.state['id']}/actions", body)

    def _post(self, path: str, body: object) -> dict[str, Any]:
        reply = self.client.post(path, body)
        if reply.status not in (200, 201):
            raise RuntimeError(reply.body)
        return dict(reply.body)


def there_and_back(board: Board) -> tuple[str, list[str]]:
    """The first position on the winning line where a card can move away and back, and how."""
    position = parse_position(VARIANTS["kings"], board.position)
    for step in board.line:
        for move in legal_moves(position):
            if not makes_progress(position, move):
                back = move._replace(target=locate(position, move.card)[0])
                return str(position), [str(move), str(back)]
        position = play(position, parse_move(step))
    raise RuntimeError("No move on today's line can be taken back.")


def cpu_ms_each(site: Stack, requests: list[Callable[[], object]]) -> float:
    def spent() -> float:
        return sum(seconds for part, seconds in site.cpu_by_part().items() if part != "Celery")

    before = spent()
    for request in requests:
        request()
    return (spent() - before) * 1000 / len(requests)


def ten_actions_each(games: list[Game], moves: list[str]) -> list[Callable[[], object]]:
    return [partial(game.send, move) for game in games for move in islice(cycle(moves), 10)]


def rounds_of(site: Stack) -> Iterator[tuple[float, float, float]]:
    """The cost of constant JSON, of an early action and of a late one."""
    board, clients = enrol(site, ROUNDS)
    position, moves = there_and_back(board)
    for client in clients:
        young = [Game(client, position, []) for _ in range(ACTIONS_A_ROUND // 10)]
        old = Game(client, position, [])
        old.state["version"] = site.call(TAKE_ACTIONS, old.state["id"], moves * (LONG_GAME // 2))
        yield (
            cpu_ms_each(site, [partial(client.get, "/livez")] * CONSTANTS_A_ROUND),
            cpu_ms_each(site, ten_actions_each(young, moves)),
            cpu_ms_each(site, ten_actions_each([old] * len(young), moves)),
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--beside", type=Path, help="another checkout, to measure in turns")
    parser.add_argument("--embedded", action="store_true", help="SQLite and the local queue")
    options = parser.parse_args()
    checkouts = [options.beside, None] if options.beside else [None]
    variables = {"YUKON_WEB_PROCESSES": "1", "YUKON_POOL_SIZE": "1", "YUKON_FAIR_SHARE": "0"}
    with ExitStack() as stack:
        sites = [running_site(options.embedded, False, each, **variables) for each in checkouts]
        # In turns, so that a change in the machine's speed falls on both.
        rounds = list(zip(*(rounds_of(stack.enter_context(site)) for site in sites), strict=True))
    print(f"Medians of {ROUNDS} rounds, in CPU time of the web process and its servers")
    for checkout, own_rounds in zip(checkouts, zip(*rounds, strict=True), strict=True):
        constant, early, late = map(median, zip(*own_rounds, strict=True))
        print(f"\n== {checkout or 'This checkout'}")
        print(f"constant JSON        {constant:.2f} ms")
        print(f"actions 1 to 10      {early:.2f} ms, {early / constant:.1f} times constant JSON")
        print(
            f"actions after {LONG_GAME:,}  {late:.2f} ms, {late / early:.2f} times the early ones"
        )


if __name__ == "__main__":
    main()
