"""A league in Auckland, London and Los Angeles plays a weekend."""

from contextlib import ExitStack
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.support.pages import (
    PHONE,
    accessibility_faults,
    call_api,
    follow,
    names_in,
    play_todays_board,
    see,
    sign_up,
)

SETTINGS = "tests.browser.calendar_settings"
ZONES = {"aroha": "Pacific/Auckland", "liam": "Europe/London", "luz": "America/Los_Angeles"}
TODAY = datetime.now(UTC).date()
SATURDAY = TODAY + timedelta(days=12 - TODAY.weekday())
FRIDAY, SUNDAY, MONDAY = (SATURDAY + timedelta(days=step) for step in (-1, 1, 2))


@pytest.fixture
def world(new_site, browser):
    """The site, and a phone in each zone."""
    variables = {"YUKON_MIN_MS_PER_MOVE": "0", "YUKON_DAILY_VARIANTS": "kings"}
    with ExitStack() as stack:
        site = new_site(DJANGO_SETTINGS_MODULE=SETTINGS, YUKON_TIME_ZONE="UTC", **variables)
        options = {
            "base_url": stack.enter_context(site).url,
            "locale": "en-GB",
            "service_workers": "block",
            **PHONE,
        }
        phones = [browser.new_context(timezone_id=zone, **options) for zone in ZONES.values()]
        yield site, [stack.enter_context(phone).new_page() for phone in phones]


def test_each_member_plays_their_own_days_and_the_champion_waits_for_the_last(world):
    site, pages = world
    aroha, liam, luz = pages

    def at(name, day, hour, minute=0):
        moment = datetime.combine(day, time(hour, minute), ZoneInfo(ZONES[name]))
        site.call(f"{SETTINGS}.go_to", moment.isoformat())

    def line_of(page, day):
        assert call_api(page, "GET", "/api/v1/daily")["date"] == str(day)
        return site.call("tests.browser.site_data.line_on", str(day))

    def row_of(name, page):
        return page.locator(".member").filter(has=page.get_by_role("link", name=name, exact=True))

    at("aroha", SATURDAY, 8)
    for page, (name, zone) in zip(pages, ZONES.items(), strict=True):
        sign_up(page, name)
        page.goto("/settings")
        expect(page.get_by_role("combobox", name="Time zone")).to_have_value(zone)
    league = call_api(aroha, "POST", "/api/v1/leagues", {"name": "Kin", "scoring": "friendly"})
    address = f"/leagues/{league['id']}"
    for page in (liam, luz):
        call_api(page, "POST", f"/api/v1/invites/{league['invite_code']}/join")

    play_todays_board(aroha, line_of(aroha, SATURDAY))
    aroha.goto(address)
    for name in ("liam", "luz"):
        expect(row_of(name, aroha)).to_contain_text("has not begun in their time zone")
    luz.goto(f"/daily/{SATURDAY}/kings")
    see(luz, "has not begun in your time zone")
    play_todays_board(luz, line_of(luz, FRIDAY))

    at("liam", SATURDAY, 20)
    play_todays_board(liam, line_of(liam, SATURDAY)[:5])
    play_todays_board(aroha, line_of(aroha, SUNDAY))

    at("luz", SATURDAY, 23, 50)
    line = line_of(luz, SATURDAY)
    game = play_todays_board(luz, line[:5])
    liam.goto(f"/daily/{SATURDAY}/kings/leaderboard")
    see(liam, "Not final")
    see(liam, "other players can still finish this board")
    expect(liam.get_by_role("link", name="Watch a solution")).to_have_count(0)

    at("luz", SUNDAY, 0, 10)
    luz.goto("/")
    see(luz, "Win yesterday's game to keep your 1-day streak")
    assert not accessibility_faults(luz)
    follow(luz, "Continue yesterday's game")
    luz.wait_for_url(f"**/game/{game['id']}")
    body = {"version": game["version"], "actions": line[5:]}
    call_api(luz, "POST", f"/api/v1/games/{game['id']}/actions", body)

    at("luz", SUNDAY, 1, 1)
    liam.reload()
    expect(liam.get_by_text("Final", exact=True)).to_be_visible()
    expect(names_in(liam, "Ranked wins")).to_have_text(["aroha", "luz"])
    see(liam, "Watch a solution")

    at("luz", SUNDAY, 20)
    aroha.goto(f"{address}?view=week&week={SUNDAY}")
    see(aroha, "This week has no champion yet")
    play_todays_board(luz, line_of(luz, SUNDAY))
    luz.goto("/")
    see(luz, "3-day streak")

    at("luz", MONDAY, 1, 1)
    aroha.goto(address)
    expect(aroha.locator(".titles strong").first).to_have_text("luz")
