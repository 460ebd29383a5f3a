"""python -m benchmarks.load.game_size: the room that one ordinary game takes in PostgreSQL.

Guests are dealt winnable Kings games and win them along the solver's line, a move every 3 s by
the game's clock. Each game gets its review. What the workers store to refill the pool counts too.
"""

import argparse

from benchmarks.load.stack import Stack, running_site
from tests.support.client import Client
from tests.support.servers import wait_until

# Tables and indexes grow by pages of 8 kB, which would blur the figure for fewer.
GAMES = 300
MOVE_MS = 3000
DATA = "benchmarks.load.game_size_data"


def win_a_game(site: Stack, client: Client) -> int:
    """The number of its actions."""
    game = client.post("/api/v1/games", {"variant": "kings", "winnable": True}).body
    line = site.call(f"{DATA}.backdate_for_line", game["id"], MOVE_MS)
    ago_ms = [MOVE_MS * left for left in reversed(range(len(line)))]
    body = {"version": 0, "actions": line, "ago_ms": ago_ms}
    if client.post(f"/api/v1/games/{game['id']}/actions", body).body["status"] != "won":
        raise RuntimeError("The deal's line did not win.")
    return len(line)


def measure(games: int) -> None:
    with running_site(False, YUKON_RATE_LIMITS="off", YUKON_POOL_SIZE="2") as site:
        client = Client(site.port)
        # An empty table's first page is no game's doing.
        win_a_game(site, client)
        wait_until(site.workers_are_idle, "the workers to finish", 600)
        before = site.call(f"{DATA}.postgresql_bytes")
        actions = sum(win_a_game(site, client) for _ in range(games))
        wait_until(site.workers_are_idle, "the workers to finish", 3600)
        after = site.call(f"{DATA}.postgresql_bytes")
        reviews = site.call(f"{DATA}.count_reviews") - 1
    each = {name: (size - before[name]) / games / 1000 for name, size in after.items()}
    print(f"{games} games, {reviews} reviewed")
    print(f"{sum(each.values()):.2f} kB a game of {actions // games} actions")
    print(", ".join(f"{name} {kilobytes:.2f}" for name, kilobytes in each.items() if kilobytes))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=GAMES)
    measure(parser.parse_args().games)


if __name__ == "__main__":
    main()
