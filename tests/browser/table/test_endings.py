import re

from playwright.sync_api import expect

from tests.browser.table.positions import CIRCLING, LONG_FINISH, position, winning_line
from tests.browser.table_driver import Table, open_table
from tests.support.pages import call_api, sign_up
from tests.support.positions import ONE_TURN_FROM_HOME
from tests.support.servers import wait_until


def test_a_won_deal_can_be_played_again_and_shared_to_compare_times(new_page, new_name):
    page, name = new_page(permissions=["clipboard-read", "clipboard-write"]), new_name()
    sign_up(page, name)
    table = open_table(page, "easy")
    deal = table.position()
    line = winning_line("easy", deal)

    def win(page):
        table = Table(page)
        assert table.position() == deal
        body = {"version": 0, "actions": line}
        call_api(page, "POST", f"/api/v1/games/{table.id}/actions", body)
        page.reload()
        expect(table.notice("You won")).to_be_visible()

    win(page)
    table.button("Share deal").click()
    expect(page.get_by_text("Copied")).to_be_visible()
    link = re.search(r"http\S+", page.evaluate("navigator.clipboard.readText()"))[0]
    table.button("Play again").click()
    assert Table(page).position() == deal

    friend = new_page()
    friend.goto(link)
    friend.get_by_role("button", name="Play this deal").click()
    win(friend)
    friend.get_by_role("link", name="Compare times").click()
    for player in (name, "You"):
        expect(friend.get_by_role("row", name=player)).to_contain_text(str(len(line)))


def test_going_back_and_forth_is_named_and_the_hint_does_not_offer_it(page):
    table = open_table(page, "hard", CIRCLING, actions=["6H-2"])
    notice = table.notice("No useful moves left")
    expect(notice.get_by_role("button")).to_contain_text(
        ["Restart", "wrong", "Undo", "last choice"]
    )
    table.click("6H")
    table.expect_in_pile("6H", 1)
    expect(notice).to_be_visible()

    table.button("Hint").click()
    expect(table.notice("This deal could never be won")).to_be_visible()
    expect(page.locator(".card.lit")).to_have_count(0)
    assert table.game()["status"] == "playing"


def test_auto_complete_waits_while_a_low_card_lies_under_a_high_one(page):
    table = open_table(page, "easy", position("QS KS", "KH"))
    table.click("KH")
    assert table.saved_game(1)["status"] == "playing"
    expect(table.button("Finish")).to_have_count(0)
    table.drag("KS", 3)
    expect(table.notice("You won")).to_be_visible()
    assert table.saved_game(3)["moves"] == 2


def test_with_auto_complete_off_the_player_decides_when_to_finish(page):
    table = open_table(page, "hard", ONE_TURN_FROM_HOME, auto_complete=False)
    table.click("KS")
    expect(table.button("Finish")).to_be_visible()
    assert table.game()["status"] == "playing"
    table.button("Finish").click()
    expect(table.notice("You won")).to_be_visible()


def test_closing_the_tab_during_auto_complete_leaves_one_win_without_the_animation(page):
    table = open_table(page, "easy", LONG_FINISH, animation="slow")
    other_tab = page.context.new_page()
    # With the page's timers stopped, the animation cannot get past its first card.
    page.evaluate("window.setTimeout = () => 0")
    table.click("2S")
    table.expect_moves(1)
    expect(table.notice("You won")).to_have_count(0)
    page.close()

    def game():
        return call_api(other_tab, "GET", f"/api/v1/games/{table.id}")

    wait_until(lambda: game()["status"] == "won", "the win to be saved")
    won = game()
    assert (won["version"], won["moves"]) == (2, 1)
    other_tab.goto(f"/game/{table.id}")
    expect(other_tab.get_by_role("link", name="Review")).to_be_visible()
    assert game() == won
