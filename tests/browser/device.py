"""A browser's network, and what it keeps."""

import json

from games.rules import VARIANTS
from tests.browser.table_driver import IS_KEPT_OFFLINE
from tests.support.servers import wait_until

ALL_CACHED = """async () => (await Promise.all((await caches.keys()).map(async name =>
    (await (await caches.open(name)).keys()).map(({ url }) => new URL(url).pathname)))).flat()"""

# Some versions of Chromium, though offline, say that they are online again after a navigation.
STAY_OFFLINE = """Object.defineProperty(navigator, "onLine", {
    get: () => location.protocol !== "http:" || !localStorage.isOffline })"""


def set_offline(page, offline):
    """Take the network away or bring it back, for an `installable_page` and its other tabs."""
    page.evaluate("offline => { localStorage.isOffline = offline ? 'yes' : '' }", offline)
    page.context.set_offline(offline)
    for tab in page.context.pages:
        tab.evaluate("name => dispatchEvent(new Event(name))", "offline" if offline else "online")


def kept(page, key):
    return json.loads(page.evaluate("key => localStorage[`yukon.${key}`] ?? 'null'", key))


def kept_games(page):
    """The keys of every game that the device has anything of."""
    return [key for key in page.evaluate("Object.keys(localStorage)") if "game." in key]


def wait_until_stocked(page):
    wait_until(lambda: page.evaluate(IS_KEPT_OFFLINE), "the app to be stored")
    full = 10 * len(VARIANTS)
    wait_until(lambda: len(kept(page, "offline.deals") or []) == full, "ten deals of each game", 90)


def put_first(page, **deal):
    """Make this the device's next deal of its variant."""
    deals = [{"grade": None, **deal}, *(kept(page, "offline.deals") or [])]
    page.evaluate("text => localStorage['yukon.offline.deals'] = text", json.dumps(deals))


def history(page):
    return page.request.get("/api/v1/games").json()["results"]
