"""python -m benchmarks.load.help_times: how long one player waits for a hint or a winnable deal.

Hints are asked on positions that the site has never seen, so none is stored beforehand.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from benchmarks.load.percentiles import print_percentiles
from benchmarks.load.stack import running_site
from games.rules import VARIANTS
from tests.support.client import Client
from tests.support.player import wait_for_hint
from tests.support.positions import LABELLED_VARIANTS, labelled
from tests.support.site import Site, processes

GAMES = "/api/v1/games"
HIDING_VARIANTS = [name for name in LABELLED_VARIANTS if VARIANTS[name].hides_cards]
DEALS_EACH, HINTS_EACH = 50, 200


def hint_times(client: Client, kind: str, first: int = 0) -> list[float]:
    times = []
    for variant in HIDING_VARIANTS:
        for position in list(labelled(f"{variant}-{kind}"))[first : first + HINTS_EACH]:
            game = client.post(GAMES, {"variant": variant, "position": position}).body
            reply = wait_for_hint(client, game["id"])
            if reply.status != 200:
                raise RuntimeError(reply.body)
            times.append(reply.seconds)
    return times


def deal_times(client: Client, variant: str, pause: float, **options: str) -> list[float]:
    times = []
    for _ in range(DEALS_EACH):
        reply = client.post(GAMES, {"variant": variant, "winnable": True, **options})
        if reply.status != 201:
            raise RuntimeError(reply.body)
        times.append(reply.seconds)
        time.sleep(pause)
    return times


@contextmanager
def workers_stopped(site: Site) -> Iterator[None]:
    workers = processes(site, "celery")
    for worker in workers:
        worker.suspend()
    try:
        yield
    finally:
        for worker in workers:
            worker.resume()


def main() -> None:
    with running_site(embedded=False, YUKON_RATE_LIMITS="off") as site:
        client = Client(site.port)
        times = {
            "hint, new deal": hint_times(client, "deals"),
            "hint, mid-game": hint_times(client, "midgame"),
            "winnable kings": deal_times(client, "kings", pause=0.1),
        }
        with workers_stopped(site):
            site.call("tests.support.site_data.empty_pools")
            times["hint, new deal, no worker"] = hint_times(client, "deals", HINTS_EACH)
            for variant in HIDING_VARIANTS:
                times[f"winnable {variant}, empty pool"] = deal_times(client, variant, 0)
                times[f"gentle {variant}, empty pool"] = deal_times(
                    client, variant, 0, grade="gentle"
                )
    print_percentiles(times)


if __name__ == "__main__":
    main()
