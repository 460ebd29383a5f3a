import json

from playwright.sync_api import expect

from tests.browser.site.steps import follow, last_link_on_console, log_in, press, see, submit
from tests.support.api import PASSWORD
from tests.support.pages import call_api, sign_up

NEW_PASSWORD = "four black aces"


def test_a_guest_signs_up_logs_out_and_logs_in_to_the_same_games(page, new_name):
    name = new_name()
    game = call_api(page, "POST", "/api/v1/games", {"variant": "kings"})
    unfinished = page.locator(f"a[href='/game/{game['id']}']")
    page.goto("/profile")
    follow(page, "Sign up")
    submit(page, "Sign up", username=name, password=PASSWORD)
    expect(page.get_by_role("heading", level=1)).to_have_text(name)
    expect(unfinished).to_be_visible()

    follow(page, "Account")
    press(page, "Log out")
    see(page, "Deal a shuffle")
    follow(page, "Log in")
    submit(page, "Log in", username=name, password="not my password")
    see(page, "don't match")
    submit(page, "Log in", password=PASSWORD)
    expect(page).to_have_url("/")
    expect(unfinished).to_be_visible()


def test_an_unfit_or_copied_name_is_refused_at_its_field_and_nothing_typed_is_lost(page, new_page):
    sign_up(new_page(), "coco")
    page.goto("/signup")
    field = page.get_by_label("Username")
    for name, reason in [
        ("<b>x", "may hold only letters, digits and . _ -"),
        ("COCO", "or one that looks just like it, is taken."),
        ("=1+1", "may hold only letters, digits and . _ -"),
        ("сосо", "or one that looks just like it, is taken."),
    ]:
        submit(page, "Sign up", username=name, password=PASSWORD)
        see(page, reason)
        expect(field).to_be_focused()
        expect(field).to_have_attribute("aria-invalid", "true")
    expect(page.get_by_label("Password")).to_have_value(PASSWORD)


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


def test_a_player_changes_the_password_takes_their_data_and_leaves(page, new_name):
    name = new_name()
    sign_up(page, name)
    page.goto("/account")
    press(page, "Change password")
    submit(page, "Save password", current_password=PASSWORD, new_password=NEW_PASSWORD)
    expect(page.get_by_role("button", name="Change password")).to_be_focused()

    with page.expect_response("/api/v1/me") as saved:
        page.get_by_role("switch", name="Stay off public boards").check()
    assert saved.value.json()["listed"] is False
    with page.expect_download() as download:
        press(page, "Download my data")
    assert name in json.dumps(json.loads(download.value.path().read_text()))

    press(page, "Delete my account")
    submit(page, "Delete for good", password=PASSWORD)
    see(page, "That is not your password")
    submit(page, "Delete for good", password=NEW_PASSWORD)
    see(page, "Your account is deleted")
    assert call_api(page, "GET", "/api/v1/me")["username"] is None


def test_a_guests_settings_stay_on_the_device_then_follow_the_account(page, new_page, new_name):
    name = new_name()
    page.goto("/settings")
    page.get_by_label("Wine").check()
    page.reload()
    expect(page.locator("html")).to_have_attribute("data-felt", "wine")

    follow(page, "Sign up")
    with page.expect_response(lambda response: response.request.method == "PATCH"):
        submit(page, "Sign up", username=name, password=PASSWORD)
    expect(page).to_have_url("/settings")
    page.context.set_offline(True)
    page.get_by_label("Dark", exact=True).check()
    with page.expect_response(lambda response: response.request.method == "PATCH"):
        page.context.set_offline(False)

    laptop = new_page()
    log_in(laptop, name)
    laptop.goto("/account")
    expect(laptop.locator("html")).to_have_attribute("data-felt", "wine")
    expect(laptop.locator("html")).to_have_attribute("data-theme", "dark")
    press(laptop, "Log out")
    expect(laptop.locator("html")).to_have_attribute("data-felt", "green")


def test_an_expired_login_is_renewed_and_the_page_carries_on(page, new_name):
    name = new_name()
    sign_up(page, name)
    page.goto("/profile")
    see(page, name)
    page.context.clear_cookies()
    follow(page, "Leagues")
    see(page, "You are logged out")
    follow(page, "Log in")
    submit(page, "Log in", username=name, password=PASSWORD)
    see(page, "No leagues yet")


def test_a_login_link_cannot_lead_off_the_site(page, new_name):
    sign_up(page, new_name())
    for elsewhere in ["//example.invalid", "/%5Cexample.invalid", "/%09/example.invalid"]:
        page.goto(f"/login?next={elsewhere}")
        expect(page).to_have_url("/")
