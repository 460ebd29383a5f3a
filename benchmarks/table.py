"""Measures the table page in Chromium as a phone: its size, its start, and a drag's frames.

It starts a site of its own, which serves the front end as last built.
"""

import argparse
import gzip
import math
import statistics
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from playwright.sync_api import Browser, CDPSession, Page, Response, sync_playwright

from games.rules import VARIANTS
from tests.support.chromium import MISSING, QUIET, find_chromium
from tests.support.servers import wait_until
from tests.support.site import Site

NEW_GAME = "/play/kings"

KEPT_DEALS = "JSON.parse(localStorage['yukon.offline.deals'] ?? '[]').length"
IS_STOCKED = f"{KEPT_DEALS} === {10 * len(VARIANTS)}"

# In the page, so that no time is lost between the button showing and the press.
PRESS_DEAL = """new MutationObserver((_, observer) => {
    const deal = document.querySelector(".waiting button.primary");
    if (deal) observer.disconnect(), deal.click();
}).observe(document, {childList: true, subtree: true})"""

# Resolves once the frame is drawn in which the piles first take input.
PLAYABLE = """window.playable = new Promise(resolve => {
    const look = () => document.querySelector("[role=listbox]")
        ? requestAnimationFrame(() => resolve(performance.now()))
        : requestAnimationFrame(look);
    look();
})"""

SLOWDOWN = 4
TOUCH_MOVES = 120
SETTLING_MS = 2500

# The King of diamonds carries fourteen cards, and has five places to go.
POSITION = (
    "KS QH JS TH 9S 8H 7S 6H 5S 4H 3S KD QC JD TC 9D 8C 7D 6C 5D 4C 3D 2C AD 2H AS / "
    "KH QS JH TS 9H 8S 7H 6S 5H 4S 3H 2S AH / KC QD JC TD 9C 8D 7C 6D 5C 4D 3C 2D AC / "
    "- / - / - / -"
)

RECORD_FRAMES = """() => {
    window.frameTimes = [];
    const record = () => { frameTimes.push(performance.now()); requestAnimationFrame(record) };
    requestAnimationFrame(record);
}"""

MOST_SCRIPT_KB = 75
LATEST_START_MS = 1500
LATEST_REPEAT_START_MS = 500
LONGEST_FRAME_MS = 32
IDLE_PERCENT = 25


@dataclass(frozen=True)
class Phone:
    browser: Browser
    site_url: str

    @contextmanager
    def first_visit(self) -> Iterator[tuple[Page, CDPSession]]:
        """A blank page with no cache or cookies, and the means to throttle it."""
        with self.browser.new_context(
            base_url=self.site_url,
            viewport={"width": 390, "height": 844},
            device_scale_factor=2,
            has_touch=True,
            is_mobile=True,
        ) as context:
            page = context.new_page()
            yield page, context.new_cdp_session(page)


@dataclass(frozen=True)
class Network:
    name: str
    megabits: float
    latency_ms: int

    def __str__(self) -> str:
        return f"{self.name} ({self.megabits} Mbit/s, {self.latency_ms} ms a request)"


NETWORKS = (Network("4G", 9, 170), Network("slow 4G", 1.6, 150))


def script_bytes(phone: Phone) -> int:
    with phone.first_visit() as (page, _):
        responses: list[Response] = []
        page.on("response", lambda response: responses.append(response))
        page.add_init_script(PRESS_DEAL)
        page.goto(NEW_GAME)
        page.get_by_role("listbox").first.wait_for()
        scripts = [reply.body() for reply in responses if reply.request.resource_type == "script"]
        return sum(len(gzip.compress(script)) for script in scripts)


def start_ms(phone: Phone, network: Network) -> float:
    """From asking for the page to a table that can be played, the shuffle included."""
    with phone.first_visit() as (page, devtools):
        return _time_start(page, devtools, network)


def repeat_start_ms(phone: Phone, network: Network) -> float:
    """The same in a new tab, once an earlier visit has stored the app."""
    with phone.first_visit() as (earlier, _):
        earlier.add_init_script(PRESS_DEAL)
        earlier.goto(NEW_GAME)
        wait_until(lambda: earlier.evaluate(IS_STOCKED), "the app and its deals to be stored", 120)
        page = earlier.context.new_page()
        earlier.close()
        devtools = page.context.new_cdp_session(page)
        # As at a launch, neither the worker nor the browser's own cache is warm.
        devtools.send("ServiceWorker.enable")
        devtools.send("ServiceWorker.stopAllWorkers")
        devtools.send("Network.clearBrowserCache")
        return _time_start(page, devtools, network)


def _time_start(page: Page, devtools: CDPSession, network: Network) -> float:
    bytes_a_second = network.megabits * 1_000_000 / 8
    devtools.send("Network.enable")
    devtools.send(
        "Network.emulateNetworkConditions",
        {
            "offline": False,
            "latency": network.latency_ms,
            "downloadThroughput": bytes_a_second,
            "uploadThroughput": bytes_a_second / 2,
        },
    )
    page.add_init_script(PRESS_DEAL)
    page.add_init_script(PLAYABLE)
    page.goto(NEW_GAME, wait_until="commit")
    page.get_by_role("listbox").first.wait_for()
    return float(page.evaluate("window.playable"))


def drag_frames_ms(phone: Phone) -> list[float]:
    """The frames of a drag of 15 cards on a full table, from the first touch to the last move."""
    with phone.first_visit() as (page, devtools):
        page.request.get("/api/v1/me")
        token = next(c["value"] for c in page.context.cookies() if c["name"] == "csrftoken")
        options = {"variant": "kings", "position": POSITION}
        game = page.request.post(
            "/api/v1/games", data=options, headers={"X-CSRFToken": token}
        ).json()
        page.goto(f"/game/{game['id']}")
        card = page.get_by_role("option", name="King of diamonds").bounding_box()
        assert card
        page.wait_for_timeout(SETTLING_MS)

        def touch(kind: str, turn: float) -> None:
            """The finger goes round an oval that crosses every pile."""
            x = card["x"] + 20 + 160 * (1 - math.cos(turn))
            y = card["y"] + 8 + 150 * math.sin(turn)
            event = {"type": kind, "touchPoints": [{"x": x, "y": y}]}
            devtools.send("Input.dispatchTouchEvent", event)

        devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        page.evaluate(RECORD_FRAMES)
        touch("touchStart", 0)
        for step in range(1, TOUCH_MOVES + 1):
            touch("touchMove", math.tau * step / TOUCH_MOVES)
        times = page.evaluate("frameTimes")
        assert page.locator(".card[data-lifted]").count() == 15
        assert page.locator(".landing.legal.on").count() == 5
        return [later - earlier for earlier, later in pairwise(times)]


def report(phone: Phone, runs: int) -> bool:
    """Print each figure beside its target, and tell whether all were met."""
    kilobytes = script_bytes(phone) / 1000
    met = [kilobytes < MOST_SCRIPT_KB]
    print(f"JavaScript, gzipped: {kilobytes:.1f} kB (target: under {MOST_SCRIPT_KB})")

    for network in NETWORKS:
        starts = [start_ms(phone, network) for _ in range(runs)]
        met.append(statistics.median(starts) < LATEST_START_MS)
        print(
            f"Playable on {network}: median {statistics.median(starts):.0f} ms, "
            f"slowest {max(starts):.0f} ms (target: {LATEST_START_MS})"
        )

    repeats = [repeat_start_ms(phone, NETWORKS[-1]) for _ in range(runs)]
    met.append(statistics.median(repeats) < LATEST_REPEAT_START_MS)
    print(
        f"Playable on a repeat visit, {NETWORKS[-1]}: median {statistics.median(repeats):.0f} ms, "
        f"slowest {max(repeats):.0f} ms (target: {LATEST_REPEAT_START_MS})"
    )

    frames = [frame for _ in range(runs) for frame in drag_frames_ms(phone)]
    slow = sum(frame > LONGEST_FRAME_MS for frame in frames)
    print(
        f"Dragging 15 cards, CPU slowed {SLOWDOWN} times: {slow} of {len(frames)} frames over "
        f"{LONGEST_FRAME_MS} ms, median {statistics.median(frames):.1f} ms, "
        f"longest {max(frames):.1f} ms (target: none over)"
    )
    return all(met) and not slow


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.table", description=__doc__)
    parser.add_argument("--runs", type=int, default=5, help="of each timing (default 5)")
    runs = parser.parse_args().runs
    if runs < 1:
        parser.error("--runs must be at least 1.")
    chromium = find_chromium() or sys.exit(f"There is {MISSING}.")
    with (
        TemporaryDirectory() as folder,
        Site(Path(folder), YUKON_WEB_PROCESSES="1") as site,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        # A new site first fills its pools, on the cores that the browser needs.
        wait_until(lambda: psutil.cpu_percent(1) < IDLE_PERCENT, "the machine to be idle")
        met = report(Phone(browser, site.url), runs)
    sys.exit(0 if met else 1)


if __name__ == "__main__":
    main()
