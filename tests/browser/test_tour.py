"""Every screen at 320 px, and every table on its side too, in a pseudo-language 40% longer.

TOUR_LANGUAGE names a real language instead, and TOUR_PICTURES a folder for screenshots.
"""

import os
import re
from pathlib import Path
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.browser.positions import CIRCLING, ONE_MOVE_LEFT, winning_line
from tests.browser.table_driver import open_table, set_preferences
from tests.browser.test_accessibility import GUEST_PAGES, MEMBER_PAGES
from tests.browser.wording import READ_SCREEN, labels, serve_pseudo
from tests.support.pages import PHONE, call_api, log_in, sign_up
from tests.support.positions import A_GUESS

LANGUAGE = os.environ.get("TOUR_LANGUAGE", "pseudo")
PICTURES = os.environ.get("TOUR_PICTURES")
# Russian carries the pseudo-language, so that any word in Latin letters is out of place.
LOCALE = "ru" if LANGUAGE == "pseudo" else LANGUAGE
NOT_ENGLISH = re.compile(
    # The site's and the players' names, time zones, addresses, codes, and the names of keys.
    r"Yukon|veteran-\w|tourist\d|nobody|<b>Veterans</b>|W{9,}|[A-Z]\w+/[\w /+-]+|\S+://\S+"
    r"|\b[A-Z\d_]+\b|\b(Ctrl|Shift|Enter|Esc|Tab)\b"
    # The server's Russian writes these in Latin letters.
    r"|\b(cookie|[Pp]ush|Slack|Discord)\b"
)
UPRIGHT, SIDEWAYS = {"width": 320, "height": 568}, {"width": 667, "height": 375}
IS_STILL = """() => new Promise((resolve) => {
    const before = document.body.innerHTML.length;
    setTimeout(() => resolve(before === document.body.innerHTML.length), 250);
})"""


@pytest.fixture(scope="module")
def site(new_site):
    """Its own, since the tour gives accounts a language."""
    with new_site(YUKON_MIN_MS_PER_MOVE="0", YUKON_RATE_LIMITS="off") as running:
        yield running


@pytest.fixture(scope="module")
def history(site):
    return SimpleNamespace(**site.call("tests.browser.site_data.make_history"))


class Tour:
    def __init__(self, page):
        self.page, self.labels, self.faults = page, labels(LANGUAGE), {}

    def look(self, name):
        self._read(name)
        if self.page.locator(".card-table").count():
            self.page.set_viewport_size(SIDEWAYS)
            self._read(f"{name} sideways")
            self.page.set_viewport_size(UPRIGHT)
            self.page.wait_for_function(IS_STILL)

    def _read(self, name):
        expect(self.page.locator("main")).to_be_visible()
        expect(self.page.locator(".loading")).to_have_count(0)
        self.page.wait_for_function(IS_STILL)
        self.page.evaluate("for (const fold of document.querySelectorAll('details')) fold.open = 1")
        for words, fault in self.page.evaluate(READ_SCREEN, LANGUAGE == "pseudo"):
            if fault:
                self.faults.setdefault(f'"{words[:60]}" {fault}', name)
            elif LANGUAGE == "pseudo" and re.search("[A-Za-z]{2}", NOT_ENGLISH.sub("", words)):
                self.faults.setdefault(f'"{words[:60]}" is not translated', name)
        if PICTURES:
            file = re.sub(r"\W+", "-", name).strip("-") or "home"
            self.page.screenshot(path=Path(PICTURES, f"{file}.png"), full_page=True)

    def visit(self, address, name=None):
        self.page.goto(address)
        self.look(name or address)

    def press(self, english, name=None):
        """Presses the button or link that has this name in English."""
        label = re.compile(f"^({'|'.join(map(re.escape, self.labels.get(english, [english])))})$")
        scope = self.page.locator("dialog[open], body").last
        button, link = (scope.get_by_role(role, name=label) for role in ("button", "link"))
        button.or_(link).last.click()
        if name:
            self.look(name)

    def play(self, game, actions):
        version = call_api(self.page, "GET", f"/api/v1/games/{game}")["version"]
        body = {"version": version, "actions": actions}
        call_api(self.page, "POST", f"/api/v1/games/{game}/actions", body)

    def close(self):
        self.page.keyboard.press("Escape")

    def end(self):
        report = [f"{screen}: {fault}" for fault, screen in self.faults.items()]
        if report:
            pytest.fail("\n".join(report), pytrace=False)


@pytest.fixture
def tour(new_page):
    phone = PHONE | {"viewport": UPRIGHT}
    page = new_page(**phone, locale=LOCALE, reduced_motion="reduce")
    if LANGUAGE == "pseudo":
        serve_pseudo(page.context, LOCALE)
    return Tour(page)


def test_a_guests_pages(tour, history, site):
    site.call("tests.browser.site_data.store_puzzle")
    for address in [*GUEST_PAGES, "/learn", "/learn/kings", "/learn/hard/1", "/play/hard"]:
        tour.visit(address.format(**vars(history)), f"guest {address}")
    tour.visit("/puzzles/kings")
    tour.press("Start a puzzle", "puzzle")
    card = tour.page.locator(".card[data-card='7H']").bounding_box()
    tour.page.touchscreen.tap(card["x"] + card["width"] / 2, card["y"] + 3)
    expect(tour.page.locator(".puzzle-options")).to_be_visible()
    tour.look("puzzle verdict")
    tour.visit("/races")
    tour.page.locator("footer button").click()
    tour.look("languages")
    tour.end()


def test_a_members_pages(tour, history):
    log_in(tour.page, history.slowest)
    for address in ["/", *MEMBER_PAGES, "/leaderboard", "/settings"]:
        tour.visit(address.format(**vars(history)), f"member {address}")
    wall = call_api(tour.page, "PUT", f"/api/v1/leagues/{history.league}/wall")["wall_code"]
    tour.visit(f"/wall/{wall}", "wall")
    tour.page.goto("/account")
    for button in ("Change name", "Add an email", "Change password", "Delete my account"):
        tour.press(button, f"account {button}")
        tour.close()
    tour.end()


def test_the_table_and_the_coach(tour):
    page = tour.page
    open_table(page, position=ONE_MOVE_LEFT)
    tour.look("table")
    tour.press("Menu", "table menu")
    tour.close()
    for button in ("New game", "Settings", "Keyboard", "Resign"):
        tour.press("Menu")
        tour.press(button, f"table {button}")
        tour.close()
    tour.press("Pause", "table paused")
    tour.press("Hint", "table hint")
    game = call_api(page, "POST", "/api/v1/games", {"variant": "kings", "position": ONE_MOVE_LEFT})
    tour.play(game["id"], winning_line("kings", ONE_MOVE_LEFT))
    tour.visit(f"/game/{game['id']}", "table won")
    tour.visit(f"/deal/{game['deal']}", "deal")
    open_table(page, "russian")
    tour.look("table with the longest name")
    open_table(page, "hard", CIRCLING, ["6H-2"])
    tour.look("table dead end")
    table = open_table(page, "hard", A_GUESS, ["KC-3", "undo", "KC-3", "resign"])
    tour.look("table resigned")
    tour.visit(f"/game/{table.id}/review", "review")
    page.locator(".opens-report button").click()
    tour.look("review report")
    tour.end()


def test_a_daily_board_and_a_race(tour, history, site):
    page = tour.page
    set_preferences(page, seen_intro=True, animation="off")
    sign_up(page, "tourist1")
    tour.visit("/daily/today/kings", "daily start")
    game = call_api(page, "POST", "/api/v1/daily/today/kings/play")["id"]
    tour.visit(f"/game/{game}", "daily table")
    tour.press("Hint", "daily hint")
    tour.play(game, history.line)
    tour.visit(f"/game/{game}", "daily won")
    tour.visit("/daily/today/kings", "daily result")

    race = call_api(page, "POST", "/api/v1/races", {"variant": "hard", "pace": "relaxed"})["code"]
    tour.visit(f"/race/{race}", "race lobby")
    call_api(page, "POST", f"/api/v1/races/{race}/start")
    line = site.call("tests.support.race_data.skip_countdown", race)
    tour.visit(f"/race/{race}", "race table")
    game = call_api(page, "GET", f"/api/v1/races/{race}")["game"]
    tour.play(game, line)
    tour.visit(f"/race/{race}", "race result")
    tour.end()
