"""A season, from its first day to its trophy, on a site whose date the test moves."""

from PIL import Image
from playwright.sync_api import expect

from tests.support.pages import (
    PHONE,
    accessibility_faults,
    call_api,
    names_in,
    play_todays_board,
    press,
    see,
    sign_up,
    submit,
)

SETTINGS = "tests.browser.calendar_settings"


def test_an_office_plays_a_season_to_its_trophy(new_site, browser):
    variables = {"YUKON_MIN_MS_PER_MOVE": "0", "YUKON_DAILY_VARIANTS": "kings"}
    options = {"locale": "en-GB", "service_workers": "block", "timezone_id": "UTC", **PHONE}
    with (
        new_site(DJANGO_SETTINGS_MODULE=SETTINGS, **variables) as site,
        browser.new_context(base_url=site.url, **options) as anns,
        browser.new_context(base_url=site.url, **options) as bobs,
        browser.new_context(base_url=site.url, **options) as screens,
    ):
        ann, bob, wall = anns.new_page(), bobs.new_page(), screens.new_page()

        def begin_day(days_ahead):
            day = site.call(f"{SETTINGS}.go_to_day", days_ahead)
            call_api(ann, "GET", "/api/v1/daily")
            return site.call("tests.browser.site_data.line_on", day)

        last_day, first_day = (site.call(f"{SETTINGS}.go_to_day", ahead) for ahead in (2, 1))
        sign_up(ann, "ann")
        sign_up(bob, "bob")
        league = call_api(ann, "POST", "/api/v1/leagues", {"name": "Office", "scoring": "friendly"})
        site.call("tests.browser.site_data.add_members", league["invite_code"], 198)
        call_api(bob, "POST", f"/api/v1/invites/{league['invite_code']}/join")
        address = f"/leagues/{league['id']}"

        line = begin_day(1)
        ann.goto(address)
        ann.get_by_label("Seasons").check()
        press(ann, "Start a season")
        days = {"first_day": first_day, "last_day": last_day, "best_days": "1"}
        submit(ann, "Create season", name="Winter cup", **days)
        see(ann, "2 days left")
        ann.get_by_label("Leaders").check()
        play_todays_board(bob, line[: len(line) // 2])
        for part in (
            ann.get_by_role("region", name="Playing now").get_by_text("bob"),
            ann.get_by_role("link", name="bob", exact=True),
            ann.locator(".mine"),
        ):
            expect(part).to_be_in_viewport(ratio=1)
        assert not accessibility_faults(ann)

        line = begin_day(2)
        code = call_api(ann, "PUT", f"/api/v1{address}/wall")["wall_code"]
        wall.goto(f"/wall/{code}")
        leader = wall.get_by_role("region", name="Winter cup").get_by_role("listitem")
        expect(leader).to_contain_text("bob")
        play_todays_board(bob, line)
        expect(leader.locator("b")).to_have_text("10")
        assert not accessibility_faults(wall)
        ann.reload()
        see(ann, "Last day")
        press(ann, "Days of bob")
        see(ann, "Not counted")

        begin_day(3)
        ann.goto(address)
        expect(ann.locator(".season-trophy")).to_have_text("Champion bob")
        expect(names_in(ann, "Season leaderboard")).to_have_text(["bob", "ann"])

        ann.get_by_label("Seasons").check()
        press(ann, "Share the season")
        expect(ann.get_by_role("img", name="Winter cup")).to_be_visible()
        with ann.expect_download() as saved:
            press(ann, "Save picture")
        with Image.open(saved.value.path()) as picture:
            assert (picture.format, picture.width) == ("PNG", 1080)
