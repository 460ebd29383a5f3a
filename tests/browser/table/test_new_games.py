import re

from playwright.sync_api import expect

from tests.browser.table_driver import Table, open_table
from tests.support.pages import deal_from_link


def test_a_newcomer_gets_a_gentle_deal_and_three_pointers_once(page):
    deal_from_link(page, "/play/kings")
    table = Table(page)
    assert (table.game()["winnable"], table.game()["grade"]) == (True, "gentle")
    for title, button in [
        ("Buried cards can move", "Next"),
        ("Everything on top comes along", "Next"),
        ("Build four runs", "Got it"),
    ]:
        expect(table.notice(title).get_by_role("img")).to_be_visible()
        table.wait_until_still()
        expect(page.locator(".arrow, .card.lit")).to_have_count(0)
        table.notice(title).get_by_role("button", name=button).click()
    expect(page.locator(".dock")).to_have_count(0)
    assert not table.game()["assisted"]

    page.reload()
    assert Table(page).id == table.id
    expect(table.notice("Buried cards can move")).to_have_count(0)


def test_the_new_game_dialog_deals_by_variant_grade_and_the_winnable_switch(page):
    def deal(*choices):
        table = Table(page)
        table.choose("New game")
        for choice in choices:
            choice()
        table.button("Deal").click()
        expect(page.get_by_role("dialog")).to_have_count(0)
        game = Table(page).game()
        return game["variant"], game["winnable"], game["grade"]

    def radio(group, name):
        return page.get_by_role("group", name=group).get_by_role("radio", name=name).check

    first = open_table(page)
    assert deal(radio("Game", "Hard"), radio("Grade", "Tough")) == ("hard", True, "tough")
    assert deal(radio("Game", "Easy"), page.get_by_role("switch", name="Winnable").uncheck) == (
        "easy",
        False,
        None,
    )
    page.go_back()
    page.go_back()
    expect(page.get_by_role("heading", name="Yukon Kings")).to_be_visible()
    assert Table(page).id == first.id


def test_a_new_deal_keeps_the_chosen_grade(page):
    deal_from_link(page, "/play/kings?grade=tough")
    first = Table(page)
    first.choose("Resign", "Resign")
    first.button("New deal").click()
    expect(page).not_to_have_url(re.compile(first.id))
    second = Table(page)
    assert second.game()["grade"] == "tough"
    second.choose("New game")
    expect(page.get_by_role("radio", name="Tough")).to_be_checked()


def test_a_game_that_was_left_is_continued_from_its_deal(page):
    table = open_table(page, "easy")
    page.goto(f"/deal/{table.game()['deal']}")
    page.get_by_role("link", name="Continue").click()
    assert Table(page).id == table.id


def test_a_game_or_deal_that_is_not_there_says_so(page):
    for address, words in [
        ("/game/00000000-0000-0000-0000-000000000000", "Game not found"),
        ("/game/nonsense/review", "Game not found"),
        ("/play/spider", "There is no such game"),
        ("/deal/nonsense", "No deal has this link"),
    ]:
        page.goto(address)
        expect(page.get_by_role("alert")).to_contain_text(words)
