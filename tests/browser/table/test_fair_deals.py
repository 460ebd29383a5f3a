from playwright.sync_api import expect

from tests.browser.table_driver import Table
from tests.support.pages import deal_from_link

MARK = "No guessing needed"


def test_a_newcomers_deal_is_fair_and_the_dialog_asks_for_more(site, page):
    code = site.call("tests.support.fair_deals.stock_pool", "gentle")
    deal_from_link(page, "/play/kings")
    table = Table(page)
    assert (table.game()["deal"], table.game()["fair"]) == (code, True)
    expect(page.locator(".game-note")).to_have_text("Gentle, no guessing")
    for button in ("Next", "Next", "Got it"):
        page.locator(".dock").get_by_role("button", name=button).click()

    table.choose("New game")
    page.get_by_role("switch", name=MARK).check()
    with page.expect_request(lambda request: request.method == "POST") as dealing:
        table.button("Deal").click()
    assert dealing.value.post_data_json["fair"]
    expect(page.get_by_text("No guess-free deal was ready")).to_be_visible()
    expect(page.locator(".game-note")).to_contain_text("winnable")

    page.goto(f"/deal/{code}")
    expect(page.get_by_text(MARK)).to_be_visible()


def test_only_a_fair_board_is_marked(site, page):
    page.goto("/")
    expect(page.get_by_role("link", name="Play the board")).to_be_visible()
    expect(page.get_by_text(MARK)).to_have_count(0)
    site.call("tests.support.fair_deals.mark_todays_boards", True)
    try:
        page.reload()
        expect(page.locator(".banner")).to_contain_text(f"{MARK}A program wins it without peeking")
    finally:
        site.call("tests.support.fair_deals.mark_todays_boards", False)
