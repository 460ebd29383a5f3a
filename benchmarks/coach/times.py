"""python -m benchmarks.coach.times: how long one player waits for the odds and for a review.

Every deal is new to the site, so nothing is known beforehand. Times are over HTTP.
"""

import argparse
import os
import random
import time
from collections import defaultdict
from typing import Any

import django

from benchmarks.load.percentiles import print_percentiles
from benchmarks.load.stack import running_site
from tests.support.client import Client

GAMES = "/api/v1/games"
REVIEW_POLL_SECONDS = 0.1


def post(client: Client, path: str, body: object) -> dict[str, Any]:
    while (reply := client.post(path, body)).status == 202:
        time.sleep(reply.body["retry_ms"] / 1000)
    if reply.status not in (200, 201):
        raise RuntimeError(reply.body)
    return dict(reply.body)


def odds_times(client: Client, new_game: dict[str, str], moves: list[str]) -> list[float]:
    """Before each move that is made while a card is face down. The later ones cost less."""
    game, times = post(client, GAMES, new_game), []
    for move in moves:
        if "??" not in game["position"]:
            break
        started = time.perf_counter()
        post(client, f"{GAMES}/{game['id']}/odds", {})
        times.append(time.perf_counter() - started)
        body = {"version": game["version"], "actions": [move]}
        game = post(client, f"{GAMES}/{game['id']}/actions", body)
    return times


def review_time(client: Client, new_game: dict[str, str], actions: list[str]) -> float:
    game = post(client, GAMES, new_game)
    path = f"{GAMES}/{game['id']}"
    for start in range(0, len(actions), 200):
        body = {"version": start, "actions": actions[start : start + 200]}
        game = post(client, f"{path}/actions", body)
    if game["status"] == "playing":
        post(client, f"{path}/actions", {"version": game["version"], "actions": ["resign"]})
    started = time.perf_counter()
    while client.get(f"{path}/review").body["state"] == "working":
        time.sleep(REVIEW_POLL_SECONDS)
    return time.perf_counter() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=15, help="of each variant")
    parser.add_argument("--embedded", action="store_true", help="SQLite and the local queue")
    options = parser.parse_args()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
    django.setup()
    from benchmarks.coach.players import HIDING_VARIANTS, careful, plain, winnable_deals

    dice = random.Random(1)
    times: dict[str, list[float]] = defaultdict(list)
    with running_site(options.embedded, YUKON_RATE_LIMITS="off", YUKON_POOL_SIZE="1") as site:
        client = Client(site.port)
        for variant in HIDING_VARIANTS:
            for deal in winnable_deals(variant, options.deals, dice):
                new_game = {"variant": variant, "position": str(deal)}
                good, poor = ([str(m) for m in player(deal, dice)] for player in (careful, plain))
                times[f"odds, {variant}"] += odds_times(client, new_game, good)
                times[f"review, {variant}"].append(review_time(client, new_game, good))
                # Its player makes up to 30 moves, starts again and does better.
                twice = [*poor[:30], "restart", *good]
                times[f"review, {variant}, restarted"].append(review_time(client, new_game, twice))
    print_percentiles(times)


if __name__ == "__main__":
    main()
