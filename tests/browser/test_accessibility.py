"""axe-core's rules, on every page and on every screen of the table."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.positions import CIRCLING, ONE_MOVE_LEFT
from tests.browser.table_driver import open_table
from tests.support.pages import (
    DESKTOP,
    PHONE,
    SMALL_PHONE,
    accessibility_faults,
    faults_of,
    follow,
    log_in,
    press,
    see,
)
from tests.support.positions import A_GUESS

# Each address, with words that show only once it has loaded.
GUEST_PAGES = {
    "/": "Yukon solitaire",
    "/login": "New here?",
    "/signup": "Have an account?",
    "/account/reset": "not set up to send mail",
    "/account/reset?key=x": "A reset link can be used only once",
    "/account/verify?key=x": "This link has expired",
    "/daily/today/kings": "Sign up to play",
    "/daily/today/kings/solution": "are secret",
    "/join/{invite}": "Sign up to join",
    "/players/veteran-a": "Recent boards",
    "/players/nobody": "No public profile",
    "/privacy": "What is stored",
    "/profile": "No games yet",
    "/settings": "Kept on this device",
    "/no/such/page": "There is no such page",
}
MEMBER_PAGES = {
    "/account": "Add an email",
    "/calendar?month={date:.7}": "Best streak",
    "/daily/{date}/kings": "Play today's board",
    "/daily/{date}/kings/leaderboard": "Around you",
    "/daily/{date}/kings/replay/veteran-a": "Yukon Kings",
    "/leagues": "12 members",
    "/leagues/{league}?day={date}": "This week",
    "/profile": "History",
    "/settings/reminders": "This site sends no mail",
    "/standings?period=all": "Your place",
}


@pytest.mark.parametrize("pages", [GUEST_PAGES, MEMBER_PAGES], ids=["guest", "member"])
def test_every_page_is_titled_accessible_and_fits_the_screen(new_page, history, pages):
    page = new_page(reduced_motion="reduce")
    if pages is MEMBER_PAGES:
        log_in(page, history.slowest)
    faults, titles = [], set()
    for address, words in pages.items():
        page.goto(address.format(**vars(history)))
        see(page, words)
        expect(page.locator(".loading")).to_have_count(0)
        faults += [f"{address} {fault}" for fault in faults_of(page)]
        titles.add(page.title())
    assert faults == []
    assert len(titles) == len(pages)


def test_a_dialog_is_accessible_and_escape_returns_the_focus(new_page, history):
    page = new_page(reduced_motion="reduce")
    log_in(page, history.slowest)
    page.goto("/account")
    press(page, "Delete my account")
    assert faults_of(page) == []
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(page.get_by_role("button", name="Delete my account")).to_be_focused()


@pytest.mark.parametrize(
    ("path", "theme", "viewport"),
    [
        ("/learn", "light", SMALL_PHONE),
        ("/learn", "dark", DESKTOP),
        ("/learn/kings", "dark", SMALL_PHONE),
        ("/learn/easy", "light", DESKTOP),
    ],
)
def test_guides_are_accessible_and_fit_the_screen(new_page, path, theme, viewport):
    page = new_page(color_scheme=theme, viewport=viewport)
    page.goto(path)
    page.get_by_text("Keyboard shortcuts").click()
    page.get_by_text("Can every deal be won?").click()

    expect(page.get_by_text(re.compile(r"[\d.]+% in Kings"))).to_be_visible()
    assert accessibility_faults(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") == viewport["width"]


@pytest.mark.parametrize(
    ("theme", "device"), [("light", PHONE), ("dark", {})], ids=["light", "dark"]
)
def test_no_screen_of_the_table_breaks_an_accessibility_rule(new_page, theme, device):
    page = new_page(**device, reduced_motion="reduce")
    faults = []

    def check(shown):
        expect(shown).to_be_visible()
        faults.extend(accessibility_faults(page))

    table = open_table(page, position=ONE_MOVE_LEFT, theme=theme)
    check(table.button("Menu"))
    for buttons in ([], ["New game"], ["Settings"], ["Keyboard"], ["Resign"]):
        table.choose(*buttons)
        check(page.get_by_role("dialog"))
        page.keyboard.press("Escape")
    table.button("Pause").click()
    check(table.notice("Paused"))
    table.button("Hint").click()
    check(table.button("Play it"))
    table.button("Play it").click()
    check(page.get_by_role("link", name="Review"))
    page.get_by_role("link", name="Review").click()
    check(table.button("Watch a solution"))
    page.goto(f"/deal/{table.game()['deal']}")
    check(table.button("Share"))
    check(open_table(page, "hard", CIRCLING, ["6H-2"]).notice("No useful moves left"))
    assert faults == []


def test_no_screen_of_the_coach_breaks_an_accessibility_rule(new_page):
    page = new_page(viewport=SMALL_PHONE, reduced_motion="reduce")
    table = open_table(page, "hard", A_GUESS, ["KC-3", "undo"], show_odds=True)
    table.button("Get help").click()
    expect(table.card("KC")).to_have_attribute("data-tag", "−100")
    faults = accessibility_faults(page)

    table = open_table(page, "hard", A_GUESS, ["KC-3", "undo", "KC-3", "resign"])
    follow(page, "Review")
    table.button("Luck 25").click()
    expect(page.get_by_role("dialog", name="Skill and luck")).to_contain_text("Bad luck")
    faults += accessibility_faults(page)
    table.button("Correct the big mistake").click()
    table.drag("KS", 3)
    expect(table.notice("Yes")).to_contain_text("Moving the K♠ turns up the last hidden card")
    assert faults + accessibility_faults(page) == []
