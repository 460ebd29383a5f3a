"""A second site on the same host, with cookies of its own, a mail server and a strict proxy."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.api import PASSWORD
from tests.support.mail_server import MailServer
from tests.support.pages import accessibility_faults, call_api, press, see, submit


@pytest.fixture(scope="module")
def mail_server():
    with MailServer() as running:
        yield running


@pytest.fixture(scope="module")
def second(browser, mail_server, new_site):
    variables = {"YUKON_COOKIE_NAME": "family", "EMAIL_URL": mail_server.url}
    site = new_site(YUKON_POOL_SIZE="0", YUKON_DAILY_VARIANTS="kings", **variables)
    site.environment["YUKON_URL"] = site.url
    with site:
        yield site


@pytest.fixture
def page(browser, site):
    """It may call both sites, which the usual page may not."""
    with browser.new_context(base_url=site.url, service_workers="block") as context:
        yield context.new_page()


def test_a_player_signs_up_and_gets_mail_and_keeps_a_game_on_the_first_site(
    page, second, mail_server
):
    game = call_api(page, "POST", "/api/v1/games", {"variant": "kings"})
    first_cookies = page.context.cookies()

    mail_server.replies["mistyped@example.org"] = "550 No such mailbox"
    page.goto(f"{second.url}/signup")
    submit(page, "Sign up", username="ann", password=PASSWORD, email="mistyped@example.org")
    expect(page).not_to_have_url(re.compile("signup"))
    page.goto(f"{second.url}/account")
    expect(page.get_by_text("did not take the link")).to_be_visible(timeout=90_000)
    assert accessibility_faults(page) == []
    press(page, "Change email")
    submit(page, "Save email", email="ann@example.org", password=PASSWORD)
    expect(page.get_by_text("The link was sent")).to_be_visible(timeout=90_000)
    page.goto(re.search(r"http\S+", mail_server.received[0].get_content())[0])
    press(page, "Verify this address")
    see(page, "Your email address is verified")

    added = [cookie["name"] for cookie in page.context.cookies() if cookie not in first_cookies]
    assert sorted(added) == ["family", "family-csrftoken", "family-known"]
    assert call_api(page, "GET", f"/api/v1/games/{game['id']}")["status"] == "playing"


def test_the_admins_login_works_though_a_proxy_sends_no_referrer(page, second):
    def add_header(route):
        reply = route.fetch()
        route.fulfill(response=reply, headers=reply.headers | {"referrer-policy": "no-referrer"})

    second.call("tests.support.site_data.create_staff", "edith", PASSWORD, "Deal editors")
    page.route("**/admin/login/", add_header, times=1)
    page.goto(f"{second.url}/admin/login/")
    submit(page, "Log in", username="edith", password=PASSWORD)
    expect(page.get_by_role("heading", name="The next seven days")).to_be_visible()
