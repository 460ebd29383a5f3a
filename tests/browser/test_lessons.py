from playwright.sync_api import expect

from tests.browser.table_driver import Table
from tests.support.pages import PHONE, accessibility_faults, call_api, follow, press, see

CLASSIC_LESSONS = [["JH"], ["QS"], ["JC"], ["KH"], ["AH", "2H", "3H"], ["JH"]]


def test_a_first_visit_leads_through_the_lessons_to_a_solved_puzzle(new_page, site):
    site.call("tests.browser.site_data.store_puzzle")
    page = new_page(**PHONE, reduced_motion="reduce")
    page.goto("/")
    page.locator("main").get_by_role("link", name="Play", exact=True).click()
    for number, cards in enumerate(CLASSIC_LESSONS, 1):
        see(page, f"Lesson {number} of 7")
        table = Table(page)
        for card in cards:
            table.click(card)
        press(page, "Next lesson")

    see(page, "Lesson 7 of 7")
    table.click("QS")
    table.expect_said("That move loses")
    expect(page.locator(".arrow.mistake")).to_be_attached()
    assert accessibility_faults(page) == []
    table.pile(2).focus()
    page.keyboard.press("Enter")
    see(page, "You have finished the lessons")
    assert "sessionid" not in {cookie["name"] for cookie in page.context.cookies()}

    press(page, "Play a game")
    page.wait_for_url("/game/*")
    game = Table(page).game()
    assert (game["variant"], game["winnable"]) == ("hard", True)
    assert [each["id"] for each in call_api(page, "GET", "/api/v1/games")["results"]] == [
        game["id"]
    ]

    page.goto("/learn/kings")
    follow(page, "Solve a puzzle")
    page.wait_for_url("/puzzle/*")
    Table(page).click("7H")
    see(page, "Right! Rating +")
