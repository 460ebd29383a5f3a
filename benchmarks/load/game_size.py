"""python -m benchmarks.load.game_size: the room that one ordinary game takes in PostgreSQL.

Guests are dealt winnable Kings games and win them by asking for a hint at every move. What the
workers store to refill the pool is counted too. Being assisted, the games get no review.
"""

import argparse
from pathlib import Path

from benchmarks.load.stack import running_site
from tests.support.client import Client
from tests.support.player import wait_for_hint
from tests.support.servers import wait_until

GAMES = 60
DATABASE_BYTES = "tests.support.crowd_data.postgresql_bytes"


def win_a_game(client: Client) -> int:
    """The number of its actions."""
    game = client.post("/api/v1/games", {"variant": "kings", "winnable": True}).body
    while game["status"] == "playing":
        move = wait_for_hint(client, game["id"]).body["move"]
        body = {"version": game["version"], "actions": [move]}
        game = client.post(f"/api/v1/games/{game['id']}/actions", body).body
    return int(game["version"])


def measure(checkout: Path | None) -> None:
    with running_site(False, False, checkout, YUKON_RATE_LIMITS="off", YUKON_POOL_SIZE="2") as site:
        client = Client(site.port)
        # An empty table's first page is no game's doing.
        win_a_game(client)
        before = site.call(DATABASE_BYTES)
        actions = sum(win_a_game(client) for _ in range(GAMES))
        wait_until(site.workers_are_idle, "the workers to finish", 600)
        kilobytes = (site.call(DATABASE_BYTES) - before) / GAMES / 1000
    print(f"{checkout or 'This checkout'}: {kilobytes:.1f} kB a game of {actions // GAMES} actions")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--beside", type=Path, help="another checkout, to measure first")
    beside = parser.parse_args().beside
    for checkout in [beside, None] if beside else [None]:
        measure(checkout)


if __name__ == "__main__":
    main()
