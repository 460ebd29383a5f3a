"""A real Chromium against a real `yukon serve`, shared by every browser test."""

import itertools
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.device import STAY_OFFLINE
from tests.support import chromium
from tests.support.pages import DESKTOP
from tests.support.push_service import PushService
from tests.support.site import ROOT, ZONE_NEAR_NOON, Site

OPTIONS = {
    "locale": "en-GB",
    "viewport": DESKTOP,
    "service_workers": "block",
    "timezone_id": ZONE_NEAR_NOON,
}
PATIENCE_MS = 20_000
# These save CPU: no page lives long enough to repay V8's optimising compilers.
FRUGAL = ["--js-flags=--no-opt --no-maglev", "--in-process-gpu", "--disable-threaded-animation"]

expect.set_options(timeout=PATIENCE_MS)
_serial_numbers = itertools.count(1)


@pytest.fixture(scope="package")
def browser():
    path = chromium.find_chromium()
    if path is None:
        pytest.skip(chromium.MISSING)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=chromium.QUIET + FRUGAL)


@pytest.fixture(scope="package")
def push_service(tmp_path_factory):
    with PushService(tmp_path_factory.mktemp("push")) as running:
        yield running


@pytest.fixture(scope="package")
def new_site(tmp_path_factory):
    """Gives a site that is not yet started, for the few tests that need other settings."""
    usual = {
        "DJANGO_SETTINGS_MODULE": "tests.browser.settings",
        "PYTHONPATH": str(ROOT),
        "YUKON_WEB_PROCESSES": "1",
        "EMAIL_URL": "consolemail://",
    }
    return lambda **variables: Site(tmp_path_factory.mktemp("site"), **usual | variables)


@pytest.fixture(scope="package")
def site(new_site, push_service):
    variables = {"YUKON_MIN_MS_PER_MOVE": "0", "YUKON_RATE_LIMITS": "off"}
    with new_site(YUKON_PUSH_HOSTS=push_service.host, **variables) as running:
        yield running


@pytest.fixture
def new_page(browser, site):
    """Opens a page with cookies of its own, given Playwright's context options.

    Service workers are blocked unless a test asks: storing the app takes time, and hides
    requests from `page.route`.

    The test fails if a page throws, breaks the content security policy or calls a third party.
    """
    contexts, faults = [], []

    def note_policy_breach(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def note_third_party(request):
        if not request.url.startswith((site.url, "data:", "blob:")):
            faults.append(f"requested {request.url}")

    def open_page(**options):
        context = browser.new_context(base_url=site.url, **OPTIONS | options)
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda error: faults.append(str(error.error)))
        context.on("console", note_policy_breach)
        context.on("request", note_third_party)
        contexts.append(context)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def installable_page(new_page):
    """One that stores the app for offline use."""
    page = new_page(service_workers="allow")
    page.context.add_init_script(STAY_OFFLINE)
    return page


@pytest.fixture
def new_name():
    """Gives usernames that no other test on the shared site has."""
    return lambda stem="player": f"{stem}{next(_serial_numbers)}"


@pytest.fixture(scope="package")
def history(site):
    """A closed board's `date`, its `slowest` ranked winner, their league, and today's `line`."""
    return SimpleNamespace(**site.call("tests.browser.site_data.make_history"))
