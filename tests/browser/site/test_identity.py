"""A club puts its name on the site, and its players share and report."""

import pytest
from playwright.sync_api import expect

from tests.browser.site.steps import (
    follow,
    log_in,
    press,
    see,
    submit,
)
from tests.support.api import PASSWORD
from tests.support.pages import SMALL_PHONE, accessibility_faults, sign_up
from tests.support.pictures import png

NAME = "<b>Whitehorse</b> Sourdough Card Club"


@pytest.fixture
def administrator(site, new_page, new_name):
    page, name = new_page(), new_name("admin")
    site.call("tests.browser.site_data.create_administrator", name)
    log_in(page, name)
    yield page
    site.call("tests.browser.site_data.forget_identity")


def test_what_an_administrator_sets_reaches_a_phone(administrator, new_page):
    page = new_page(viewport=SMALL_PHONE)
    page.goto("/")
    expect(page).to_have_title("Solitaire with a daily board · Yukon")

    administrator.goto("/admin/identity/identity/")
    follow(administrator, "Set the name and links")
    administrator.get_by_label("Footer links").fill("Our club https://example.org")
    fields = {"name": NAME, "welcome": "Pull up a chair.", "contact": "sam@example.org"}
    submit(administrator, "Set the name and links", **fields)
    follow(administrator, "Set the logo")
    logo = {"name": "logo.png", "mimeType": "image/png", "buffer": png()}
    administrator.get_by_label("Picture").set_input_files(logo)
    press(administrator, "Set the logo")
    follow(administrator, "Announce")
    submit(administrator, "Announce", announcement="The finals are on Friday.")
    follow(administrator, "Write the terms")
    administrator.get_by_label("Terms").fill("# House rules\n\n- Be **kind**")
    press(administrator, "Write the terms")
    see(administrator, "Saved the terms")
    assert accessibility_faults(administrator) == []

    # With no reload, as in an app that was left open.
    follow(page, "Calendar")
    expect(page.get_by_role("banner").get_by_role("link", name=NAME)).to_be_visible()
    follow(page, NAME)
    expect(page).to_have_title(f"Solitaire with a daily board · {NAME}")
    see(page, "Pull up a chair.")
    see(page, "The finals are on Friday.")
    expect(page.locator(".wordmark img")).to_have_js_property("naturalWidth", 192)
    assert page.evaluate("document.documentElement.scrollWidth") == SMALL_PHONE["width"]
    assert accessibility_faults(page) == []

    press(page, "Dismiss the announcement")
    follow(page, "Terms")
    page.reload()
    expect(page.get_by_role("heading", name="House rules", level=2)).to_be_visible()
    expect(page.get_by_role("link", name="sam@example.org")).to_be_visible()
    expect(page.get_by_text("The finals")).to_have_count(0)
    assert accessibility_faults(page) == []


def test_a_report_from_a_leaderboard_reaches_a_moderator(site, new_page, new_name, history):
    page, staff, name = new_page(viewport=SMALL_PHONE), new_page(), new_name("moderator")
    sign_up(page, new_name())
    page.goto(f"/daily/{history.date}/kings/leaderboard")
    press(page, "Report")
    press(page, "Send the report")
    see(page, "Choose the player")
    page.get_by_label("Player", exact=True).select_option("veteran-a")
    assert accessibility_faults(page) == []
    submit(page, "Send the report", note="Quicker than my cat")
    see(page, "Reported")

    site.call("tests.support.site_data.create_staff", name, PASSWORD, "Moderators")
    log_in(staff, name)
    staff.goto("/admin/")
    follow(staff, "Open the reports")
    follow(staff, "veteran-a on Yukon Kings")
    see(staff, "Quicker than my cat")
    assert accessibility_faults(staff) == []
