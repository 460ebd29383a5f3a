"""The card table under a real mouse, finger and keyboard."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.device import set_offline
from tests.browser.positions import A_CHOICE, DECK, LONG_FINISH, RUNS, cards, position
from tests.browser.table_driver import NAMES, Finger, Table, open_table
from tests.support.pages import PHONE, follow
from tests.support.servers import wait_until

# KD, with fourteen cards on it, can go to any empty pile or onto AC.
FIFTEEN_TO_CARRY = position(f"{cards(0, 11)} {RUNS[3]} 2H AS", RUNS[1], RUNS[2])
CORNERS = """elements => Object.fromEntries(elements.map(element => {
    const {x, y} = element.getBoundingClientRect();
    return [element.dataset.card ?? element.ariaLabel.split(".")[0], [x, y]];
}))"""
COUNT_SOUNDS = """
    window.sounds = 0;
    AudioScheduledSourceNode.prototype.stop = () => { window.sounds++ };
"""


def test_a_game_is_dragged_with_sound_won_by_hints_and_reviewed(page):
    page.add_init_script(COUNT_SOUNDS)
    table = open_table(page, position=A_CHOICE)
    x, y = table.point_on("9S")
    rest = table.card("9S").bounding_box()
    table.pick_up("9S")
    # A drag starts after eight pixels.
    page.mouse.move(x + 7, y)
    page.evaluate("new Promise(requestAnimationFrame)")
    assert table.card("9S").bounding_box() == rest
    page.mouse.move(x + 10, y)
    expect(page.locator(".landing.legal.on")).to_have_count(2)
    assert table.card("9S").bounding_box()["x"] == rest["x"] + 10
    page.mouse.move(*table.point_at(4), steps=2)
    page.mouse.up()
    table.expect_in_pile("9S", 4)
    table.expect_in_pile("AH", 2)
    assert table.saved_game(1)["position"] == table.position()

    page.keyboard.press("m")
    heard = page.evaluate("window.sounds")
    table.button("Undo").click()
    table.expect_said("9 of spades to pile 2")
    assert page.evaluate("window.sounds") == heard > 0

    for version in range(3, 12):
        table.button("Hint").click()
        table.button("Play it").click()
        if table.saved_game(version)["status"] == "won":
            break
    expect(table.notice("You won")).to_contain_text("With help")
    follow(page, "Review")
    expect(
        table.notice("You made no mistake, and the game could be won at every step.")
    ).to_be_visible()
    table.button("Watch a solution").click()
    table.button("To the end").click()
    expect(page.locator(".card.in-run")).to_have_count(52)


def test_fifteen_cards_drop_with_a_third_of_the_first_over_a_pile(page):
    table = open_table(page, position=FIFTEEN_TO_CARRY)
    width = table.pile(3).bounding_box()["width"]
    x, y = table.point_at(3)
    table.pick_up("KD")
    page.mouse.move(x - width * 2 / 3, y + 300, steps=2)
    expect(page.locator(".card[data-lifted]")).to_have_count(15)
    page.mouse.up()
    table.expect_in_pile("KD", 3)


def test_a_touch_drags_without_scrolling_can_be_cancelled_and_leaves_the_next_tap_alone(new_page):
    page = new_page(**PHONE)
    table = open_table(page, position=A_CHOICE)
    home = table.card("9S").bounding_box()
    x, y = table.point_on("9S")
    finger = Finger(page)
    finger.down(x, y)
    for step in range(1, 6):
        finger.move(x - step * 10, y + step * 60)
    expect(page.locator(".landing.aimed.on")).to_be_visible()
    wait_until(
        lambda: table.card("9S").bounding_box()["y"] == home["y"] + 300, "the card to follow"
    )
    assert page.evaluate("[scrollY, visualViewport.pageTop]") == [0, 0]
    expect(page.locator("html")).to_have_css("overscroll-behavior-y", "none")

    finger.cancel()
    expect(page.locator(".card[data-lifted]")).to_have_count(0)
    assert table.card("9S").bounding_box() == home
    table.expect_moves(0)

    undo = table.button("Undo").bounding_box()
    finger.flick(table.point_on("9S"), table.point_at(4))
    table.expect_moves(1)
    table.press(undo["x"] + 20, undo["y"] + 20)
    assert table.saved_game(2)["undos"] == 1


def test_thirty_fast_undos_and_redos_leave_every_card_in_its_place(page):
    table = open_table(page, position=A_CHOICE, actions=["9S-4", "9C-1"], animation="slow")
    for key in "uuyyuyuuyy" * 3:
        page.keyboard.press(key)
    game = table.saved_game(2 + 30)
    table.wait_until_still()
    assert table.position() == game["position"]
    drawn = page.locator(".card").evaluate_all(CORNERS)
    listed = page.get_by_role("option").evaluate_all(CORNERS)
    for card in DECK:
        assert drawn[card] == pytest.approx(listed[NAMES[card]], abs=1.5), card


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


# What a screen reader would say of the focus: the pile, and the card in it.
FOCUS = """() => {
    const pile = document.activeElement;
    const card = document.getElementById(pile.getAttribute("aria-activedescendant"));
    return `${pile.ariaLabel}: ${card?.ariaLabel}`;
}"""


def strike(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def test_a_game_can_be_won_by_keyboard_and_ear(page):
    table = open_table(page, position=A_CHOICE)
    strike(page, "ArrowRight", "ArrowRight", "Home")
    assert page.evaluate(FOCUS) == (
        "Pile 2, 1 face down, 9 face up: 9 of spades. It can go to pile 1 or 4."
    )
    expect(page.locator(".card.cursor")).to_have_attribute("data-card", "9S")

    strike(page, "Space", "ArrowRight", "ArrowRight", "Space")
    table.expect_said("Picked up: 9 of spades")
    table.expect_said("9 of spades to pile 4. 8 more cards moved with it.")
    table.expect_said("Turned up: Ace of hearts.")
    strike(page, "h")
    expect(table.button("Play it")).to_be_visible()
    table.expect_said(page.locator(".dock h2").inner_text())

    strike(page, "u", "ArrowLeft", "ArrowLeft", "Home", "Enter")
    table.expect_said("Pile 1 is a finished run.")
    strike(page, "r")
    table.expect_said("Pile 2, 1 face up, Ace of hearts.")
    strike(page, "3", "ArrowRight", "ArrowRight", "ArrowRight", "Home", "Enter")
    table.expect_said("You won")
    expect(page.get_by_role("heading", name="You won")).to_be_focused()
    assert not re.search(r"\d:\d\d", page.get_by_role("log").inner_text())
    assert page.get_by_role("timer").first.evaluate("timer => !timer.closest('[aria-live]')")


def test_back_closes_a_dialog_and_leaves_a_game_only_when_none_is_open(page):
    page.goto("/settings")
    table = open_table(page, position=A_CHOICE)
    table.choose("Settings")
    page.go_back()
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert Table(page).id == table.id

    table.choose("New game")
    page.get_by_role("switch", name="Winnable").uncheck()
    table.button("Deal").click()
    expect(page).not_to_have_url(re.compile(table.id))
    page.go_back()
    expect(page).to_have_url(f"/game/{table.id}")

    table.expect_in_pile("9S", 2)
    table.choose("Close")
    page.evaluate("history.back()")
    expect(page).to_have_url("/settings")


def test_two_tabs_follow_each_other_and_lose_no_unsent_move_and_no_setting(installable_page):
    page = installable_page
    first = open_table(page, position=A_CHOICE)
    second = first.in_another_tab()
    first.wait_until_kept_offline()
    set_offline(page, True)
    first.drag("9C", 1)
    first.button("Undo").click()
    first.button("Redo").click()
    second.expect_moves(2)
    second.button("Pause").click()
    expect(first.notice("Paused")).to_be_visible()

    page.reload()
    first.button("Back to the game").click()
    Table(page).expect_in_pile("9C", 1)
    set_offline(page, False)
    assert first.saved_game(5)["position"] == first.position() == second.position()
    for table in (first, second):
        expect(table.page.get_by_text("Not saved yet", exact=True)).to_have_count(0)
        expect(table.page.get_by_text("played in another tab")).to_have_count(0)

    first.choose("Settings")
    changed = ["Show what fits", "Four-colour deck", "Hide the clock"]
    page.get_by_text("More settings").click()
    for name in changed:
        page.get_by_role("switch", name=name).check()
    expect(second.page.get_by_role("timer")).to_have_count(0)
    second.choose("Mute")
    page.goto("/settings")
    page.get_by_text("More settings").click()
    for name in changed:
        expect(page.get_by_role("switch", name=name)).to_be_checked()
    expect(page.get_by_role("switch", name="Sound")).not_to_be_checked()
