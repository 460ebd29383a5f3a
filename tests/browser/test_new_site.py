from playwright.sync_api import expect

from tests.browser.table_driver import Table
from tests.support.servers import wait_until
from tests.support.site import Site


def test_a_guest_at_a_new_sites_board_plays_yesterdays_with_one_tap(browser, tmp_path):
    variables = {"YUKON_PAST_DAYS": "1", "YUKON_DAILY_VARIANTS": "easy", "YUKON_WEB_PROCESSES": "1"}
    with Site(tmp_path, **variables) as site, browser.new_context(base_url=site.url) as context:
        page = context.new_page()

        def yesterday():
            return page.request.get("/api/v1/daily/today/easy/adjacent").json()["previous"]

        wait_until(yesterday, "yesterday's board to be made")
        page.goto("/daily/today/easy")
        expect(page.get_by_role("link", name="Sign up to play")).to_be_visible()
        page.get_by_role("button", name="Play yesterday's board").click()
        board = page.request.get(f"/api/v1/daily/{yesterday()}/easy").json()
        assert Table(page).game()["deal"] == board["deal"]
