"""What holds for every page. The `new_page` fixture also refuses any third-party request."""

from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.browser.site.steps import follow, log_in, press, see
from tests.support.pages import accessibility_faults

SMALL_PHONE = {"width": 360, "height": 640}
DESKTOP = {"width": 1440, "height": 900}
LABEL_EDGES = """[...document.querySelectorAll(".tabs a")].map((tab) => {
    const label = new Range();
    label.selectNode(tab.lastChild);
    const { left, right } = label.getBoundingClientRect();
    return [left, right];
})"""

# Each address, with words that show only once it has loaded.
GUEST_PAGES = {
    "/": "Next board in",
    "/login": "New here?",
    "/signup": "Have an account?",
    "/account/reset": "not set up to send mail",
    "/account/reset?key=x": "A reset link can be used only once",
    "/account/verify?key=x": "This link has expired",
    "/daily/today/kings": "Sign up to play",
    "/daily/today/kings/solution": "is secret",
    "/join/{invite}": "Sign up to join",
    "/players/veteran-a": "Recent boards",
    "/players/nobody": "No public profile",
    "/privacy": "What is stored",
    "/profile": "No games yet",
    "/settings": "Kept on this device",
    "/no/such/page": "Off the trail",
}
MEMBER_PAGES = {
    "/account": "Add an email",
    "/calendar?month={date:.7}": "Your best",
    "/daily/{date}/kings": "Play today's board",
    "/daily/{date}/kings/leaderboard": "Around you",
    "/daily/{date}/kings/replay/veteran-a": "Yukon Kings",
    "/leagues": "12 members",
    "/leagues/{league}?day={date}": "This week",
    "/profile": "History",
    "/settings/reminders": "This site sends no mail",
    "/standings?period=all": "Your place",
}


def faults_of(page):
    """Checks the light theme on a small phone, and the dark one on a desktop."""
    faults = []
    for theme, viewport in [("light", SMALL_PHONE), ("dark", DESKTOP)]:
        page.set_viewport_size(viewport)
        page.emulate_media(color_scheme=theme)
        expect(page.locator("html")).to_have_attribute("data-theme", theme)
        faults += [f"{theme}: {fault}" for fault in accessibility_faults(page)]
        if page.evaluate("document.documentElement.scrollWidth") > viewport["width"]:
            faults.append(f"scrolls sideways at {viewport['width']}")
    return faults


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


def test_links_move_the_focus_and_back_and_reload_keep_the_filters(page):
    page.goto("/standings")
    page.get_by_label("Period").select_option("All time")
    follow(page, "Calendar")
    expect(page).to_have_title("Calendar · Yukon")
    expect(page.get_by_role("main")).to_be_focused()

    page.go_back()
    expect(page.get_by_label("Period")).to_have_value("all")
    page.reload()
    expect(page.get_by_role("heading", name="All time")).to_be_visible()


def test_a_failed_load_says_why_and_can_be_tried_again(page):
    page.route("/api/v1/calendar*", lambda route: route.fulfill(status=500, body="<html>"), times=1)
    page.goto("/calendar")
    expect(page.get_by_role("alert")).to_contain_text("The server is having trouble")
    press(page, "Try again")
    see(page, "Your streak")


def test_a_mangled_address_gets_a_page_that_says_so(page):
    for address, words in {
        "/join/%E0%A4": "Off the trail",
        "/daily/soon/kings": "There is no such board",
        "/daily/2999-01-01/kings/leaderboard": "has not opened yet",
        "/daily/soon/spider/leaderboard": "There is no such leaderboard",
        "/calendar?month=13": "There is no such month",
        "/standings?date=never&page=-1": "There are no such standings",
    }.items():
        page.goto(address)
        see(page, words)


def test_back_and_reload_return_to_where_the_page_was_left(new_page, history):
    page = new_page(viewport=SMALL_PHONE)
    page.goto(f"/daily/{history.date}/kings/leaderboard")
    link = page.get_by_role("link", name="Watch the solver's line")
    link.scroll_into_view_if_needed()
    left_at = page.evaluate("scrollY")
    assert left_at > 200
    link.click()
    expect(page.get_by_role("slider")).to_be_visible()

    for come_back in (page.go_back, page.reload):
        come_back()
        expect(link).to_be_in_viewport()
        assert page.evaluate("scrollY") == left_at


def test_on_the_smallest_phone_rankings_start_above_the_fold_and_tabs_stay_apart(new_page, history):
    page = new_page(viewport={"width": 320, "height": 568})
    log_in(page, history.slowest)
    for address in (f"/daily/{history.date}/kings/leaderboard", "/standings?period=all"):
        page.goto(address)
        filters = page.get_by_role("combobox")
        expect(filters.last).to_have_accessible_name("League")
        first_row = page.locator(".leaders, tbody tr").first.bounding_box()
        tabs = page.get_by_role("navigation", name="Site").bounding_box()
        assert first_row["y"] + first_row["height"] <= tabs["y"]
        assert len({one.bounding_box()["y"] for one in filters.all()}) == 1

    page.evaluate("document.documentElement.style.fontSize = '200%'")
    labels = page.evaluate(LABEL_EDGES)
    assert all(right + 2 <= left for (_, right), (left, _) in pairwise(labels))
    assert labels[-1][1] <= 320
