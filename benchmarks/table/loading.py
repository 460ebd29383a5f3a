"""What a first visit to a new game downloads, and how long it and a later one wait."""

import gzip
from dataclasses import dataclass

from playwright.sync_api import CDPSession, Page, Response

from benchmarks.table.phone import Phone
from games.rules import VARIANTS
from tests.support.servers import wait_until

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
