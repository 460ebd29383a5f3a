import pytest
from playwright.sync_api import Error, expect

from tests.browser.offline.releases import Releases
from tests.browser.positions import A_CHOICE
from tests.browser.site.steps import follow, see
from tests.browser.table_driver import Table, open_table
from tests.support.servers import wait_until

UPDATE = """async () => {
    window.worker = (await (await navigator.serviceWorker.getRegistration()).update()).installing;
}"""
FILES = """performance.getEntriesByType("resource").map(({ name }) => name)
    .filter(name => name.includes("/assets/"))"""


@pytest.fixture
def front(site):
    with Releases(site) as server:
        yield server


@pytest.fixture
def page(browser, front):
    with browser.new_context(base_url=front.url) as context:
        yield context.new_page()


def update(page):
    """Has the browser look for a new worker, and gives the state in which that ends up."""
    browser = page.context.new_cdp_session(page)
    browser.send("ServiceWorker.enable")
    page.evaluate(UPDATE)

    def last_state():
        state = page.evaluate("worker.state")
        if state == "installed":
            # A request at the handover wakes the old worker, and the new one waits for it to
            # idle. Under a debugger it never does.
            browser.send("ServiceWorker.stopAllWorkers")
        return state in ("activated", "redundant") and state

    return wait_until(last_state, "the new worker to take over or give up")


def releases_in(page):
    return {"next" if ".next." in name else "this" for name in page.evaluate(FILES)}


def test_a_new_release_waits_for_the_game_and_is_never_mixed_with_the_old(page, front):
    table = open_table(page, position=A_CHOICE)
    table.wait_until_kept_offline()
    front.release, front.missing = "next", "LeaguesPage"
    assert update(page) == "redundant"
    page.reload()
    Table(page).play("9S-4")
    assert releases_in(page) == {"this"}

    front.missing = None
    page.evaluate("window.sameLoad = true")
    assert update(page) == "activated"
    table.button("Undo").click()
    table.button("Menu").click()
    follow(page, "How to play")
    follow(page, "Standings")
    expect(page.get_by_role("heading", name="Standings")).to_be_visible()
    assert (page.evaluate("window.sameLoad"), releases_in(page)) == (True, {"this"})

    with page.expect_event("load"):
        page.get_by_role("link", name="Play", exact=True).click()
    see(page, "Next board in")
    assert releases_in(page) == {"next"}
    wait_until(lambda: page.evaluate("caches.keys()") == ["yukon-next"], "the old files to go")

    page.context.set_offline(True)
    for path in ("/admin/", "/api/v1/me", "/api/docs"):
        with pytest.raises(Error, match="ERR_INTERNET_DISCONNECTED"):
            page.context.new_page().goto(path)
    assert page.evaluate("fetch('/api/v1/me').then(() => 'answered', () => 'failed')") == "failed"
