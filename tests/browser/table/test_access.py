import re

import pytest
from playwright.sync_api import expect

from tests.browser.table.positions import A_CHOICE, CIRCLING, ONE_MOVE_LEFT
from tests.browser.table_driver import open_table
from tests.support.pages import PHONE, accessibility_faults

# What a screen reader would say of the focus: the pile, and the card in it.
FOCUS = """() => {
    const pile = document.activeElement;
    const card = document.getElementById(pile.getAttribute("aria-activedescendant"));
    return `${pile.ariaLabel}: ${card?.ariaLabel}`;
}"""


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def test_a_game_can_be_won_by_keyboard_and_ear(page):
    table = open_table(page, position=A_CHOICE)
    press(page, "ArrowRight", "ArrowRight", "Home")
    assert page.evaluate(FOCUS) == (
        "Pile 2, 1 face down, 9 face up: 9 of spades, can go to pile 1 or pile 4"
    )
    expect(page.locator(".card.cursor")).to_have_attribute("data-card", "9S")

    press(page, "Space", "ArrowRight", "ArrowRight", "Space")
    table.expect_said("Picked up 9 of spades")
    table.expect_said("9 of spades to pile 4, with 8 more.")
    table.expect_said("Turned up Ace of hearts.")
    press(page, "h")
    expect(table.button("Play it")).to_be_visible()
    table.expect_said(page.locator(".dock h2").inner_text())

    press(page, "u", "ArrowLeft", "ArrowLeft", "Home", "Enter")
    table.expect_said("Pile 1 is a finished run.")
    press(page, "r")
    table.expect_said("Pile 2, 1 face up, Ace of hearts.")
    press(page, "3", "ArrowRight", "ArrowRight", "ArrowRight", "Home", "Enter")
    table.expect_said("You won")
    expect(page.get_by_role("heading", name="You won")).to_be_focused()
    assert not re.search(r"\d:\d\d", page.get_by_role("log").inner_text())
    assert page.get_by_role("timer").first.evaluate("timer => !timer.closest('[aria-live]')")


def test_a_screen_reader_can_activate_a_card_without_a_pointer(page):
    table = open_table(page, position=A_CHOICE, autoplay=False)
    table.strip("9S").evaluate("option => option.click()")
    table.strip("TD").evaluate("option => option.click()")
    table.expect_in_pile("9S", 4)


def test_the_shortcuts_are_listed_and_can_be_turned_off(page):
    table = open_table(page, position=A_CHOICE, actions=["9S-4"])
    press(page, "?")
    expect(page.get_by_role("dialog", name="Keyboard")).to_contain_text("Undo")
    page.get_by_role("switch", name="One-key shortcuts").uncheck()
    press(page, "Escape", "p", "Control+z")
    table.expect_in_pile("9S", 2)
    assert table.saved_game(2)["undos"] == 1


def test_sounds_are_made_until_muted(page):
    page.add_init_script("""
        window.sounds = 0;
        AudioScheduledSourceNode.prototype.stop = () => { window.sounds++ };
    """)
    table = open_table(page, position=A_CHOICE)
    table.drag("9C", 1)
    page.wait_for_function("() => window.sounds > 0")
    press(page, "m")
    heard = page.evaluate("window.sounds")
    table.button("Undo").click()
    table.expect_said("9 of clubs to pile 5")
    assert page.evaluate("window.sounds") == heard


@pytest.mark.parametrize(
    ("theme", "device"), [("light", PHONE), ("dark", {})], ids=["light", "dark"]
)
def test_no_screen_of_the_table_breaks_an_accessibility_rule(new_page, theme, device):
    page = new_page(**device, reduced_motion="reduce")
    faults = []

    def check(shown):
        expect(shown).to_be_visible()
        faults.extend(accessibility_faults(page))

    table = open_table(page, position=ONE_MOVE_LEFT, theme=theme, seen_intro=False)
    check(table.notice("Buried cards can move"))
    for buttons in ([], ["New game"], ["Settings"], ["Keyboard"], ["Resign"]):
        table.choose(*buttons)
        check(page.get_by_role("dialog"))
        press(page, "Escape")
    table.button("Pause").click()
    check(table.notice("Paused"))
    table.button("Hint").click()
    check(table.button("Play it"))
    table.button("Play it").click()
    check(page.get_by_role("link", name="Review"))
    page.get_by_role("link", name="Review").click()
    check(table.button("Watch a solution"))
    page.goto(f"/deal/{table.game()['deal']}")
    check(table.button("Share"))
    check(open_table(page, "hard", CIRCLING, ["6H-2"]).notice("No useful moves left"))
    assert faults == []
