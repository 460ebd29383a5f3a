"""What a player does on the site's pages."""

import re

from playwright.sync_api import expect

from tests.support.api import PASSWORD
from tests.support.pages import call_api

CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}


def press(page, name):
    page.get_by_role("button", name=name, exact=True).last.click()


def follow(page, name):
    page.get_by_role("link", name=name).last.click()


def submit(page, action, **fields):
    for name, value in fields.items():
        page.locator(f"input[name={name}]").fill(value)
    press(page, action)


def see(page, text):
    expect(page.get_by_text(text).first).to_be_visible()


def come_back_to(page):
    """A headless browser's tabs are always in view, so it never sends this itself."""
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def log_in(page, username):
    body = {"username": username, "password": PASSWORD}
    call_api(page, "POST", "/_allauth/browser/v1/auth/login", body)


def play_todays_board(page, moves):
    game = call_api(page, "POST", "/api/v1/daily/today/kings/play")
    body = {"version": 0, "actions": moves}
    return call_api(page, "POST", f"/api/v1/games/{game['id']}/actions", body)


def shared_by(page, button):
    press(page, button)
    see(page, "Copied")
    return page.evaluate("navigator.clipboard.readText()")


def names_in(page, table):
    return page.get_by_role("table", name=table).locator("bdi")


def last_link_on_console(site, path):
    return re.findall(rf"http\S+{path}\?key=\S+", site.log.read_text())[-1]
