"""An account's life, with real cookies and the real allauth."""

import json

from playwright.sync_api import expect

from tests.support.api import PASSWORD
from tests.support.pages import call_api, follow, last_link_on_console, press, see, sign_up, submit

NEW_PASSWORD = "four black aces"


def test_a_guest_signs_up_keeps_their_games_changes_the_password_and_leaves(page, new_name):
    name = new_name()
    game = call_api(page, "POST", "/api/v1/games", {"variant": "hard"})
    unfinished = page.locator(f"a[href='/game/{game['id']}']")
    page.goto("/profile")
    follow(page, "Sign up")
    submit(page, "Sign up", username=name, password=PASSWORD)
    expect(page.get_by_role("heading", level=1)).to_have_text(name)
    expect(unfinished).to_be_visible()

    follow(page, "Account")
    press(page, "Log out")
    see(page, "Other games")
    follow(page, "Log in")
    submit(page, "Log in", username=name, password="not my password")
    see(page, "do not match")
    submit(page, "Log in", password=PASSWORD)
    expect(page).to_have_url("/")
    expect(unfinished).to_be_visible()

    page.goto("/account")
    press(page, "Change password")
    submit(page, "Save password", current_password=PASSWORD, new_password=NEW_PASSWORD)
    expect(page.get_by_role("button", name="Change password")).to_be_focused()

    with page.expect_response("/api/v1/me") as saved:
        page.get_by_role("switch", name="Keep my results private").check()
    assert saved.value.json()["listed"] is False
    with page.expect_download() as download:
        press(page, "Download my data")
    assert name in json.dumps(json.loads(download.value.path().read_text()))

    press(page, "Delete my account")
    submit(page, "Delete permanently", password=PASSWORD)
    see(page, "That is not your password")
    submit(page, "Delete permanently", password=NEW_PASSWORD)
    see(page, "Your account is deleted")
    assert call_api(page, "GET", "/api/v1/me")["username"] is None


def test_an_email_is_verified_and_resets_the_password(page, new_page, site, new_name):
    name = new_name()
    sign_up(page, name)
    page.goto("/account")
    see(page, "not set up to send mail")
    press(page, "Add an email")
    submit(page, "Save email", email=f"{name}@example.org", password=PASSWORD)
    see(page, "The link is on the server's console")
    see(page, "this address can't reset your password")
    page.goto(last_link_on_console(site, "/account/verify"))
    press(page, "Verify this address")
    see(page, "Your email address is verified")
    page.reload()
    see(page, "Your email address is verified")

    page.context.clear_cookies()
    page.goto("/account/reset")
    submit(page, "Send me a link", email=f"{name}@example.org")
    see(page, "its link is on the console")
    reset_link = last_link_on_console(site, "/account/reset")
    page.goto(reset_link)
    submit(page, "Save password", password=NEW_PASSWORD)
    expect(page).to_have_url("/login")
    submit(page, "Log in", username=name, password=NEW_PASSWORD)
    expect(page).to_have_url("/")
    page.goto(reset_link)
    see(page, "was used already")
    expect(page.get_by_label("New password")).to_have_count(0)


def test_tabs_share_a_login_and_a_form_that_came_too_late_says_so(page, new_name):
    first, second = new_name(), new_name()
    other, profile = page.context.new_page(), page.context.new_page()
    profile.goto("/profile")
    see(profile, "You are playing as a guest")
    page.goto("/signup")
    see(page, "Have an account?")
    other.goto("/signup?next=/account")
    submit(other, "Sign up", username=first, password=PASSWORD)
    expect(profile.get_by_role("heading", level=1)).to_have_text(first)

    with page.expect_response("**/auth/signup"):
        submit(page, "Sign up", username=second, password=PASSWORD)
    see(page, f"Another tab has logged in as {first}")
    press(page, "Log out")
    see(other, "You are playing as a guest")
    expect(other.get_by_text("Log in again")).to_have_count(0)
    press(page, "Sign up")
    expect(profile.get_by_role("heading", level=1)).to_have_text(second)
