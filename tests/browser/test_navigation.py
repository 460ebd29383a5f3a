"""What the browser itself does between pages."""

import struct
from urllib.parse import urljoin

from playwright.sync_api import expect

from tests.browser.table_driver import set_preferences
from tests.support.pages import SMALL_PHONE, follow, press, see


def test_back_and_reload_return_to_where_the_page_was_left(new_page, history):
    page = new_page(viewport=SMALL_PHONE)
    page.goto(f"/daily/{history.date}/kings/leaderboard")
    link = page.get_by_role("link", name="Watch a solution")
    link.scroll_into_view_if_needed()
    left_at = page.evaluate("scrollY")
    assert left_at > 200
    link.click()
    expect(page.get_by_role("slider")).to_be_visible()

    for come_back in (page.go_back, page.reload):
        come_back()
        expect(link).to_be_in_viewport()
        assert page.evaluate("scrollY") == left_at


def test_a_page_whose_code_failed_offline_opens_once_the_network_is_back(page):
    set_preferences(page, seen_intro=True)
    page.goto("/")
    see(page, "Next board in")
    page.context.set_offline(True)
    follow(page, "Leagues")
    see(page, "This page didn't open")
    press(page, "Try again")
    see(page, "Check your connection")
    page.context.set_offline(False)
    see(page, "Play together, every day")

    page.get_by_role("link", name="Play", exact=True).click()
    see(page, "Next board in")
    page.context.set_offline(True)
    with page.expect_event("requestfailed", lambda request: request.url.endswith(".js")):
        follow(page, "Play a shuffle")
    expect(page.get_by_role("button", name="Try again")).to_be_visible()
    page.context.set_offline(False)
    page.wait_for_url("/game/*")


def test_the_rules_are_read_without_javascript(new_page):
    page = new_page(java_script_enabled=False, viewport=SMALL_PHONE)
    page.goto("/")
    follow(page, "The rules")
    page.get_by_role("link", name="Kings", exact=True).click()
    see(page, "Sort the deck into four piles")
    expect(page.locator(".playing-card").first).to_be_visible()
    page.goto("/privacy")
    see(page, "What is stored")


def test_the_manifest_names_icons_of_the_sizes_it_states(page):
    page.goto("/settings")
    manifest = page.request.get(page.locator("link[rel=manifest]").get_attribute("href"))

    sizes = set()
    for icon in manifest.json()["icons"]:
        png = page.request.get(urljoin(manifest.url, icon["src"])).body()
        assert "{}x{}".format(*struct.unpack(">II", png[16:24])) == icon["sizes"]
        sizes.add(icon["sizes"])
    assert sizes >= {"192x192", "512x512"}
