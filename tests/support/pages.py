"""Steps that browser tests share."""

import re

from playwright.sync_api import expect

from tests.support.api import PASSWORD
from tests.support.site import ROOT

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
AXE = ROOT / "frontend" / "node_modules" / "axe-core" / "axe.min.js"
CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}
SMALL_PHONE = {"width": 360, "height": 640}
DESKTOP = {"width": 1440, "height": 900}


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


def _csrf_token(page):
    def find():
        return next((c["value"] for c in page.context.cookies() if c["name"] == "csrftoken"), None)

    return find() or (page.request.get("/api/v1/me") and find())


def call_api(page, method, path, body=None):
    """Call the API with the page's cookies, and return the JSON of a successful reply."""
    headers = {} if method == "GET" else {"X-CSRFToken": _csrf_token(page)}
    response = page.request.fetch(path, method=method, data=body, headers=headers)
    assert response.ok, response.text()
    return response.json() if response.body() else None


def sign_up(page, username):
    body = {"username": username, "password": PASSWORD}
    call_api(page, "POST", "/_allauth/browser/v1/auth/signup", body)


def deal_from_link(page, address):
    """Open an address such as /play/kings, and press Deal."""
    page.goto(address)
    page.get_by_role("button", name="Deal", exact=True).click()


def accessibility_faults(page):
    """What axe-core finds on the page as it is now."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text())
    options = "{rules: {'target-size': {enabled: true}}, resultTypes: ['violations']}"
    violations = page.evaluate(f"axe.run(document, {options})")["violations"]
    return [
        f"{violation['id']}: {node['html'][:160]} {node['failureSummary']}"
        for violation in violations
        for node in violation["nodes"]
    ]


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
