"""What staff do in the admin, and how it reaches players."""

from datetime import date, timedelta

import pytest
from playwright.sync_api import expect

from games.rules import VARIANTS, parse_position
from tests.support.api import PASSWORD
from tests.support.pages import (
    SMALL_PHONE,
    accessibility_faults,
    call_api,
    follow,
    log_in,
    press,
    see,
    sign_up,
    submit,
)
from tests.support.pictures import png
from tests.support.positions import labelled

NAME = "<b>Whitehorse</b> Sourdough Card Club"


def test_an_editor_schedules_a_special_deal_for_next_week(site, page, new_name):
    name = new_name("editor")
    site.call("tests.support.site_data.create_staff", name, PASSWORD, "Deal editors")
    deal = labelled("kings-deals", "winnable")[-1]
    piles = parse_position(VARIANTS["kings"], deal).piles
    next_week = date.fromisoformat(page.request.get("/api/v1/daily").json()["date"]) + timedelta(7)

    page.goto("/admin/")
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Log in").click()
    expect(page.get_by_role("heading", name="The next seven days")).to_be_visible()
    assert accessibility_faults(page) == []

    page.get_by_role("link", name="Deals", exact=True).click()
    page.get_by_role("link", name="Import deals").click()
    page.get_by_label("Paste deals").fill("\n".join(", ".join(pile).lower() for pile in piles))
    page.get_by_role("button", name="Import deals").click()
    expect(page.get_by_text("Finished: 1 of 1")).to_be_visible(timeout=60_000)
    page.get_by_role("link", name="See the deals").click()
    page.get_by_role("rowheader").get_by_role("link").click()

    cards = page.locator(".piles .card")
    expect(cards).to_have_count(52)
    expect(page.locator(".card.down")).to_have_count(21)
    page.get_by_role("button", name="Next").click()
    expect(page.get_by_role("status")).to_contain_text("1 of")
    page.get_by_role("slider").press("End")
    expect(page.locator(".card.down")).to_have_count(0)
    expect(page.locator(".pile:has(.card:nth-child(13):last-child)")).to_have_count(4)

    page.get_by_role("link", name="Schedule").click()
    page.get_by_label("Date").fill(str(next_week))
    page.get_by_label("Title").fill("Aurora night")
    page.get_by_role("button", name="Schedule a deal").click()
    day = page.get_by_role("link", name="Aurora night")
    expect(day.locator("time")).to_have_attribute("datetime", str(next_week))

    day.click()
    reveal = page.get_by_role("button", name="Reveal: you will play this board unranked")
    expect(reveal).to_be_visible()
    expect(cards).to_have_count(0)
    reveal.click()
    expect(cards).to_have_count(52)
    shown = cards.evaluate_all("c => c.map(e => e.dataset.card)")
    assert shown == [card for pile in piles for card in pile]
    assert accessibility_faults(page) == []


def test_a_player_whom_a_moderator_renames_is_told_once(site, page, new_page, new_name):
    moderator, old, new = new_name("moderator"), new_name("rude"), new_name("polite")
    site.call("tests.support.site_data.create_staff", moderator, PASSWORD, "Moderators")
    player = new_page()
    player.goto("/")
    body = {"username": old, "password": PASSWORD}
    call_api(player, "POST", "/_allauth/browser/v1/auth/signup", body)

    page.goto(f"/admin/accounts/player/?q={old}")
    page.get_by_label("Username").fill(moderator)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Log in").click()
    page.get_by_role("link", name=old, exact=True).click()
    page.get_by_role("link", name="Rename").click()
    page.get_by_label("New name").fill(new)
    page.get_by_label("Why").fill("Rude")
    page.get_by_role("button", name="Rename").dblclick()
    expect(page.get_by_text(f"Renamed {old} to {new}. Why: Rude")).to_have_count(1)

    player.reload()
    notice = player.get_by_text(f"Staff changed your name from {old} to {new}.")
    expect(notice).to_be_visible()
    assert accessibility_faults(player) == []
    player.get_by_role("button", name="OK", exact=True).click()
    expect(notice).to_be_hidden()
    assert call_api(player, "GET", "/api/v1/me")["renamed_from"] is None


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

    # With no reload, as in an app that was left open and comes back into view.
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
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
