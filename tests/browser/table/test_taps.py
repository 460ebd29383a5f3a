"""A tap, a key or Back does what the player could see that it would."""

from playwright.sync_api import expect

from tests.browser.table.positions import A_CHOICE, LONG_FINISH
from tests.browser.table_driver import Finger, Table, open_table
from tests.support.pages import PHONE


def test_a_tap_during_auto_complete_shows_the_win_and_presses_nothing(new_page):
    page = new_page(**PHONE)
    won = open_table(page, "easy", LONG_FINISH, animation="slow")
    won.click("2S")
    won.saved_game(2)
    page.reload()
    expect(won.button("New deal")).to_be_visible()
    won.wait_until_still()
    box = page.get_by_role("link", name="Review").bounding_box()

    table = open_table(page, "easy", LONG_FINISH)
    table.click("2S")
    table.saved_game(2)
    expect(table.notice("You won")).to_have_count(0)
    finger = Finger(page)
    finger.down(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    finger.up()
    expect(table.button("New deal")).to_be_visible()
    table.wait_until_still()
    assert page.url.endswith(table.id)


def test_the_tap_after_a_flicked_drag_presses_its_button(new_page):
    page = new_page(**PHONE)
    table = open_table(page, position=A_CHOICE)
    undo = table.button("Undo").bounding_box()
    Finger(page).flick(table.point_on("9S"), table.point_at(4))
    table.expect_moves(1)
    table.press(undo["x"] + 20, undo["y"] + 20)
    assert table.saved_game(2)["undos"] == 1


def test_back_closes_a_dialog_and_leaves_the_game_only_when_none_is_open(page):
    page.goto("/learn")
    table = open_table(page, position=A_CHOICE)
    table.choose("Settings")
    page.go_back()
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert Table(page).id == table.id

    table.choose("Close")
    page.evaluate("history.back()")
    expect(page).to_have_url("/learn")


def test_pausing_by_key_keeps_the_focus_and_resuming_returns_it_to_its_pile(page):
    table = open_table(page, position=A_CHOICE)
    table.pile(1).focus()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("p")
    expect(table.button("Back to the game")).to_be_focused()
    page.keyboard.press("p")
    expect(table.pile(2)).to_be_focused()
