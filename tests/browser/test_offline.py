"""Play with no network, what a device keeps, and a new release's arrival."""

import json
import re

import pytest
from playwright.sync_api import Error, expect

from tests.browser.device import (
    ALL_CACHED,
    history,
    kept,
    kept_games,
    put_first,
    set_offline,
    wait_until_stocked,
)
from tests.browser.positions import A_CHOICE, CIRCLING, ONE_MOVE_LEFT, winning_line
from tests.browser.releases import Releases
from tests.browser.table_driver import Table, open_table, set_preferences
from tests.support.pages import (
    accessibility_faults,
    call_api,
    deal_from_link,
    follow,
    log_in,
    press,
    see,
    sign_up,
)
from tests.support.positions import A_GUESS
from tests.support.servers import wait_until
from tests.support.site import ROOT

SHORT_DEAL = {"code": "shortofflinedeal", "variant": "hard", "position": A_GUESS}
DEVICES = sorted((ROOT / "tests" / "releases").glob("*/device.json"))
UPDATE = """async () => {
    window.worker = (await (await navigator.serviceWorker.getRegistration()).update()).installing;
    // Requests at the handover wake the old worker, which under a debugger never sleeps again.
    worker.onstatechange = async () => {
        if (worker.state !== "installed") return;
        for (let count = 0; count < 20; count++) await fetch("/livez");
    };
}"""
FILES = """performance.getEntriesByType("resource").map(({ name }) => name)
    .filter(name => name.includes("/assets/"))"""


def new_deal(page, variant):
    deal_from_link(page, f"/play/{variant}")
    page.wait_for_url("/game/*")
    return Table(page)


def test_after_one_visit_a_whole_game_is_played_offline_and_filed_on_return(installable_page, site):
    page = installable_page
    set_preferences(page, seen_intro=True, animation="off", auto_complete=True)
    page.goto("/")
    wait_until_stocked(page)
    set_offline(page, True)

    for path, words in [
        ("/learn/kings", "King"),
        ("/learn/russian/1", "Stay in one suit"),
        ("/settings", "Kept on this device"),
        ("/standings", "You are offline. Check your connection."),
        ("/", "You can play offline"),
    ]:
        page.goto(path)
        see(page, words)
    assert page.locator("img.logo").evaluate("logo => logo.decode().then(() => true)")
    assert accessibility_faults(page) == []

    site.call("tests.browser.site_data.store_offline_deal", SHORT_DEAL)
    put_first(page, **SHORT_DEAL)
    put_first(page, code="unknown", variant="hard", position=CIRCLING)
    table = new_deal(page, "hard")
    table.play("6H-2")
    expect(table.notice("No useful moves left")).to_be_visible()

    table.choose("New game", "Deal")
    table.expect_moves(0)
    table = Table(page)
    table.play("KS-3")
    table.button("Undo").click()
    table.button("Hint").click()
    see(page, "Help comes from the site")
    table.button("Redo").click()
    table.button("Pause").click()
    page.goto("/")
    follow(page, re.compile("2 moves · Played offline"))
    table.button("Back to the game").click()
    page.reload()
    table.expect_moves(2)
    table.play("6C-F")
    table.drag("KC", 1)
    expect(table.notice("You won")).to_contain_text("Kept on this device")
    on_device, seconds = kept(page, f"offline.game.{table.id}")["game"], table.seconds_shown()
    follow(page, "Review")
    see(page, "You are offline")

    set_offline(page, False)
    see(page, "You made no mistake")
    [game] = history(page)
    compared = ("id", "status", "version", "moves", "undos", "furthest", "offline", "assisted")
    assert [game[name] for name in compared] == [on_device[name] for name in compared]
    assert abs(game["elapsed_ms"] / 1000 - seconds) < 3

    page.goto("/")
    see(page, "This site gave no such deal")
    press(page, "Discard")
    expect(page.get_by_text("On this device")).to_have_count(0)
    assert all(re.match("/$|/static/app/", path) for path in page.evaluate(ALL_CACHED))


def test_a_game_in_play_gets_hints_when_the_network_comes_and_goes_on_when_it_goes(
    installable_page,
):
    page = installable_page
    open_table(page, position=ONE_MOVE_LEFT)
    wait_until_stocked(page)
    deal = next(deal for deal in kept(page, "offline.deals") if deal["variant"] == "kings")
    line = winning_line("kings", deal["position"])
    set_offline(page, True)
    table = new_deal(page, "kings")
    assert table.position().count("??") == 21
    table.play(*line[:3])
    set_offline(page, False)
    table.button("Hint").click()
    see(page, "With help")
    set_offline(page, True)
    table.play(*line[3:8])
    set_offline(page, False)
    game = table.saved_game(8)
    assert (game["position"], game["assisted"]) == (table.position(), True)
    on_device = kept(page, f"offline.game.{table.id}")["game"]
    assert (game["trail"], game["furthest"]) == (on_device["trail"], on_device["furthest"])
    wait_until_stocked(page)


def test_on_a_shared_device_a_game_waits_for_its_own_account(installable_page, new_name):
    page, ann, bob = installable_page, new_name("ann"), new_name("bob")
    sign_up(page, ann)
    finished = open_table(page, position=ONE_MOVE_LEFT)
    finished.choose("Resign", "Resign")
    finished.saved_game(1)
    wait_until_stocked(page)
    set_offline(page, True)
    table = new_deal(page, "easy")
    table.choose("Resign", "Resign")
    expect(table.notice("You resigned")).to_be_visible()

    page.context.clear_cookies()
    sign_up(page, bob)
    set_offline(page, False)
    wait_until(lambda: len(kept_games(page)) == 1, "what the site has of Ann's to be dropped")
    page.reload()
    see(page, "Game not found")
    assert history(page) == []

    page.context.clear_cookies()
    log_in(page, ann)
    page.goto("/profile?variant=easy")
    see(page, "0 moves · Played offline")
    see(page, "With 1 game played offline")
    assert history(page)[0]["id"] == table.id
    new_deal(page, "medium")
    page.goto("/account")
    press(page, "Log out")
    see(page, "You are logged out.")
    assert kept_games(page) == []
    assert ann not in page.evaluate("JSON.stringify(localStorage)")
    assert ann not in page.evaluate("caches.match('/').then(shell => shell.text())")


@pytest.mark.parametrize("device", DEVICES, ids=lambda path: path.parent.name)
def test_what_a_release_left_on_a_device_reaches_the_site(device, page, site):
    left = json.loads(device.read_text())
    online, offline = left["dealt_online"], left["dealt_offline"]
    site.call("tests.browser.site_data.store_offline_deal", offline["deal"])
    body = {"variant": "kings", "position": online["position"]}
    game = call_api(page, "POST", "/api/v1/games", body)
    storage = json.dumps(left["storage"]).replace(online["id"], game["id"])
    page.goto("/robots.txt")
    page.evaluate("text => void Object.assign(localStorage, JSON.parse(text))", storage)

    page.goto("/")

    expected = {game["id"]: online["moves"], offline["id"]: offline["moves"]}
    wait_until(
        lambda: {game["id"]: game["moves"] for game in history(page)} == expected, "both games"
    )
    page.goto(f"/game/{offline['id']}")
    expect(page.locator(".game-moves")).to_have_text(str(offline["moves"]))
    assert kept(page, "preferences")["felt"] == "wine"
    expect(page.locator("html")).to_have_attribute("lang", left.get("language", "en"))


@pytest.fixture
def front(site):
    with Releases(site) as server:
        yield server


@pytest.fixture
def fronted_page(browser, front):
    with browser.new_context(base_url=front.url) as context:
        yield context.new_page()


def update(page):
    """Has the browser look for a new worker, and gives the state in which that ends up."""
    page.evaluate(UPDATE)

    def last_state():
        state = page.evaluate("worker.state")
        return state in ("activated", "redundant") and state

    return wait_until(last_state, "the new worker to take over or give up")


def releases_in(page):
    return {"next" if ".next." in name else "this" for name in page.evaluate(FILES)}


def test_a_new_release_waits_for_the_game_and_is_never_mixed_with_the_old(fronted_page, front):
    page = fronted_page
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
    follow(page, "Leaderboard")
    expect(page.get_by_role("heading", name="Leaderboard")).to_be_visible()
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
