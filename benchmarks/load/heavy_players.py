"""python -m benchmarks.load.heavy_players: one player's moves, while another does their worst.

On SQLite and the local queue, with one web process, where a heavy request has the most in its way.
"""

import resource
import socket
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from http.client import HTTPConnection
from itertools import cycle

from benchmarks.load.action_cost import Game, there_and_back
from benchmarks.load.percentiles import print_percentiles
from benchmarks.load.stack import running_site
from tests.support.client import Client
from tests.support.crowd import enrol
from tests.support.servers import wait_until
from tests.support.site import Site, processes

DATA = "benchmarks.load.heavy_data"
GAMES, ACTIONS_A_GAME, LONGEST_GAME = 10_000, 100, 20_000
STALLED, IDLE, TABS = 200, 5000, 10
ACCOUNT = {"username": "hoarder", "password": "gold in the creek"}


def hold_connections(site: Site) -> None:
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 2 * IDLE), most_files))
    with ExitStack() as stack:
        for number in range(IDLE + STALLED):
            link = stack.enter_context(socket.create_connection(("127.0.0.1", site.port)))
            if number >= IDLE:
                link.sendall(
                    b"POST /api/v1/games HTTP/1.1\r\nHost: a\r\nContent-Length: 9\r\n\r\n{"
                )
        time.sleep(5)


def review_in_tabs(game: Game) -> None:
    def keep_asking(_: int) -> None:
        tab = Client(game.client.port, game.client.cookies["sessionid"])
        for _ in range(20):
            assert tab.get(f"/api/v1/games/{game.state['id']}/review").status in (200, 202)

    with ThreadPoolExecutor(TABS) as tabs:
        list(tabs.map(keep_asking, range(TABS)))


def download(site: Site, client: Client) -> None:
    def web_mb() -> float:
        return sum(each.memory_info().rss for each in processes(site, "granian")) / 2**20

    before, started = web_mb(), time.monotonic()
    link = HTTPConnection("127.0.0.1", site.port)
    link.request(
        "GET", "/api/v1/me/data", None, {"Cookie": f"sessionid={client.cookies['sessionid']}"}
    )
    reply = link.getresponse()
    # A phone that stops reading must not make the server hold the rest.
    time.sleep(10)
    peak, size = web_mb(), 0
    while part := reply.read(2**20):
        peak, size = max(peak, web_mb()), size + len(part)
    seconds = time.monotonic() - started
    print(f"Download: {size / 2**20:.0f} MB in {seconds:.0f} s; memory rose {peak - before:.0f} MB")


def delete(site: Site, client: Client) -> None:
    reply = client.post("/api/v1/me/delete", ACCOUNT)
    print(f"Deletion: {reply.status} in {reply.seconds:.2f} s")
    wait_until(lambda: not site.call(f"{DATA}.is_erasing"), "the games to be erased", 600)


def moves_during(work: Callable[[], None], game: Game, moves: "cycle[str]") -> list[float]:
    seconds = []
    with ThreadPoolExecutor(1) as thread:
        working = thread.submit(work)
        while not working.done():
            started = time.perf_counter()
            game.send(next(moves))
            seconds.append(time.perf_counter() - started)
            time.sleep(0.05)
        working.result()
    return seconds


def main() -> None:
    variables = {"YUKON_WEB_PROCESSES": "1", "YUKON_POOL_SIZE": "1", "YUKON_RATE_LIMITS": "off"}
    with running_site(True, False, None, **variables) as site:
        board, (bystander, reviewer) = enrol(site, 2)
        position, moves = there_and_back(board)
        longest = Game(reviewer, position, [*moves * (LONGEST_GAME // 2), "resign"])
        hoarder = Client(site.port)
        hoarder.post("/_allauth/browser/v1/auth/signup", ACCOUNT)
        Game(hoarder, position, moves * (ACTIONS_A_GAME // 2))
        site.call(f"{DATA}.copy_only_game", ACCOUNT["username"], GAMES - 1)
        works: dict[str, Callable[[], None]] = {
            "nothing": partial(time.sleep, 5),
            f"{STALLED} stalled, {IDLE:,} idle": partial(hold_connections, site),
            f"{TABS} tabs on the longest review": partial(review_in_tabs, longest),
            f"downloading {GAMES:,} games": partial(download, site, hoarder),
            f"deleting {GAMES:,} games": partial(delete, site, hoarder),
        }
        game, turns = Game(bystander, position, []), cycle(moves)
        print_percentiles({name: moves_during(work, game, turns) for name, work in works.items()})
        for depth in (100, 10_000):
            each = site.call(f"{DATA}.queue_ms_each", depth)
            print(f"The local queue at depth {depth:,}: {each:.2f} ms a message")


if __name__ == "__main__":
    main()
