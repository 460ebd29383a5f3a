"""A club's site: by invitation, with a provider, and on localhost, where there are passkeys."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.api import PASSWORD
from tests.support.pages import accessibility_faults, call_api, follow, press, see, submit
from tests.support.provider import running_provider

AUTHENTICATOR = {
    "protocol": "ctap2",
    "transport": "internal",
    "hasResidentKey": True,
    "hasUserVerification": True,
    "isUserVerified": True,
}


@pytest.fixture(scope="module")
def issuer():
    with running_provider() as url:
        yield url


@pytest.fixture(scope="module")
def site(browser, issuer, new_site):
    variables = {
        "YUKON_SIGNUP": "invite",
        "YUKON_OIDC_URL": issuer,
        "YUKON_OIDC_NAME": "Club ID",
        "YUKON_OIDC_CLIENT_ID": "yukon",
        "YUKON_OIDC_CLIENT_SECRET": "secret",
    }
    with new_site(YUKON_POOL_SIZE="0", YUKON_DAILY_VARIANTS="kings", **variables) as running:
        running.url = running.url.replace("127.0.0.1", "localhost")
        yield running


@pytest.fixture(scope="module")
def invitation(browser, site):
    """The code of a link that a moderator makes."""
    site.call("tests.support.site_data.create_staff", "mort", PASSWORD, "Moderators")
    with browser.new_context(base_url=site.url) as context:
        page = context.new_page()
        page.goto("/admin/accounts/invitation/invite/")
        submit(page, "Log in", username="mort", password=PASSWORD)
        submit(page, "Make an invitation", name="The club", max_uses="5")
        link = page.get_by_text(f"{site.url}/signup?invitation=").inner_text()
        check(page)
        return link.partition("=")[2]


def age_logins(site):
    site.call("tests.support.site_data.age_logins")


def check(page):
    assert accessibility_faults(page) == []


def test_an_invited_guest_joins_logs_in_and_leaves_by_passkey(new_page, site, invitation):
    page = new_page(reduced_motion="reduce")
    devtools = page.context.new_cdp_session(page)
    devtools.send("WebAuthn.enable")
    device = devtools.send("WebAuthn.addVirtualAuthenticator", {"options": AUTHENTICATOR})
    game = call_api(page, "POST", "/api/v1/games", {"variant": "kings"})

    page.goto("/daily/today/kings")
    see(page, "New players need an invitation.")
    expect(page.get_by_role("link", name="Sign up")).to_have_count(0)
    check(page)
    page.goto("/signup?invitation=stale")
    see(page, "Ask for a new link")
    check(page)
    page.goto(f"/signup?invitation={invitation}")
    see(page, "You are invited")
    see(page, "Continue with Club ID")
    check(page)

    # The invitation is kept while they look around.
    page.goto("/account")
    follow(page, "Sign up")
    page.get_by_label("Username").fill("ann")
    press(page, "Use a passkey instead")
    devtools.send("WebAuthn.setUserVerified", {**device, "isUserVerified": False})
    press(page, "Make my passkey")
    see(page, "No passkey was made")
    check(page)
    devtools.send("WebAuthn.setUserVerified", {**device, "isUserVerified": True})
    press(page, "Make my passkey")
    see(page, "This is your only way to log in")
    expect(page.get_by_role("button", name="Remove")).to_have_count(0)
    assert call_api(page, "GET", f"/api/v1/games/{game['id']}")["status"] == "playing"
    press(page, "Add a passkey")
    press(page, "Make my passkey")
    see(page, "This device already has a passkey")

    page.keyboard.press("Escape")
    press(page, "Log out")
    see(page, "You are logged out")
    page.goto("/login?next=/account")
    see(page, "Use a passkey")
    check(page)
    press(page, "Use a passkey")
    see(page, "Passkey made on Linux")

    age_logins(site)
    press(page, "Delete my account")
    see(page, "First confirm that it's you")
    check(page)
    press(page, "Confirm with a passkey")
    press(page, "Delete permanently")
    see(page, "Your account is deleted")
    page.goto("/login")
    press(page, "Use a passkey")
    see(page, "That passkey was not accepted")


@pytest.fixture
def traveller(browser, site, issuer):
    """A page that may also open the provider, but not the style sheet that it gets from afar."""
    options = {"reduced_motion": "reduce", "service_workers": "allow"}
    with browser.new_context(base_url=site.url, **options) as context:
        context.route(lambda url: not url.startswith((site.url, issuer)), lambda to: to.abort())
        yield context.new_page()


def tell_provider(page, subject):
    page.locator("input[name=sub]").fill(subject)
    press(page, "Authorize")


def test_a_leagues_link_brings_a_player_in_by_the_provider(traveller, new_page, site, invitation):
    owner = new_page()
    body = {"username": "olive", "password": PASSWORD, "invitation": invitation}
    call_api(owner, "POST", "/_allauth/browser/v1/auth/signup", body)
    league = call_api(owner, "POST", "/api/v1/leagues", {"name": "Cousins"})

    page = traveller
    page.goto("/login")
    press(page, "Continue with Club ID")
    tell_provider(page, "bob@example.org")
    see(page, "No player here uses that Club ID account. New players need an invitation.")

    page.goto(f"/join/{league['invite_code']}")
    follow(page, "Sign up")
    press(page, "Continue with Club ID")
    tell_provider(page, "bob@example.org")
    expect(page.get_by_label("Email")).to_have_value("bob@example.org")
    check(page)
    submit(page, "Sign up", username="Olive")
    see(page, "is taken")
    # On a slow network the next page's code comes last.
    held = []
    page.route("**/JoinPage-*.js", lambda route: held.append(route), times=1)
    with page.expect_request("**/JoinPage-*.js"):
        submit(page, "Sign up", username="bob")
    see(page, "Logging in")
    held[0].continue_()
    expect(page).to_have_url(re.compile(r"/(join|leagues)/\w"))

    age_logins(site)
    page.goto("/account")
    for subject, outcome in (("eve", "That is not the Club ID"), ("bob@example.org", "Confirmed")):
        press(page, "Add a password")
        press(page, "Confirm with Club ID")
        tell_provider(page, subject)
        see(page, outcome)
    press(page, "Add a password")
    submit(page, "Save password", new_password=PASSWORD)
    see(page, "Change password")
    check(page)
    press(page, "Remove Club ID")
    check(page)
    press(page, "Remove it")
    press(page, "Connect Club ID")
    submit(page, "Go to Club ID", password=PASSWORD)
    tell_provider(page, "bob@example.org")
    see(page, "Club ID is connected")

    page.context.clear_cookies()
    page.goto("/login?next=/account")
    press(page, "Continue with Club ID")
    tell_provider(page, "bob@example.org")
    see(page, "Logged in as bob")
