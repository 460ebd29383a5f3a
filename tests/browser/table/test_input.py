import pytest
from playwright.sync_api import expect

from tests.browser.table.positions import A_CHOICE, DECK, RUNS, cards, position
from tests.browser.table_driver import NAMES, Finger, open_table
from tests.support.pages import PHONE
from tests.support.servers import wait_until

# KD, with fourteen cards on it, can go to any empty pile or onto AC.
FIFTEEN_TO_CARRY = position(f"{cards(0, 11)} {RUNS[3]} 2H AS", RUNS[1], RUNS[2])

CORNERS = """elements => Object.fromEntries(elements.map(element => {
    const {x, y} = element.getBoundingClientRect();
    return [element.dataset.card ?? element.ariaLabel.split(",")[0], [x, y]];
}))"""


def test_a_click_takes_the_first_place_and_a_drag_chooses(page):
    table = open_table(page, position=A_CHOICE)
    table.click("9S")
    table.expect_in_pile("9S", 1)
    table.expect_in_pile("AH", 2)
    table.button("Undo").click()

    table.pick_up("9S")
    page.mouse.move(*table.point_at(4), steps=2)
    expect(page.locator(".landing.legal.on")).to_have_count(2)
    expect(page.locator(".landing.aimed.on")).to_have_count(1)
    page.mouse.up()
    table.expect_in_pile("9S", 4)
    assert table.saved_game(3)["position"] == table.position()


def test_a_drag_starts_after_eight_pixels(page):
    table = open_table(page, position=A_CHOICE)
    x, y = table.point_on("9S")
    rest = table.card("9S").bounding_box()
    table.pick_up("9S")
    page.mouse.move(x + 7, y)
    page.evaluate("new Promise(requestAnimationFrame)")
    assert table.card("9S").bounding_box() == rest
    page.mouse.move(x + 10, y)
    expect(page.locator(".landing.legal.on")).to_have_count(2)
    assert table.card("9S").bounding_box()["x"] == rest["x"] + 10


def test_a_card_that_cannot_move_shakes(page):
    table = open_table(page, position=A_CHOICE, animation="normal")
    table.card("JS").evaluate("card => { card.animate = frames => { card.frames = frames } }")
    table.click("JS")
    table.expect_said("Jack of spades cannot move.")
    assert len(set(table.card("JS").evaluate("card => card.frames.translate"))) > 2
    table.expect_moves(0)


def test_with_autoplay_off_only_a_drag_moves(page):
    table = open_table(page, position=A_CHOICE, autoplay=False)
    table.click("9S")
    table.drag("9C", 1)
    table.expect_in_pile("9C", 1)
    table.expect_moves(1)


def test_select_and_place_takes_a_card_and_then_a_pile(new_page):
    table = open_table(new_page(**PHONE), position=A_CHOICE, select_and_place=True)
    table.click("9S")
    expect(table.strip("9S")).to_have_attribute("aria-selected", "true")
    table.expect_moves(0)
    x, y = table.point_at(4)
    table.press(x, y + 500)
    table.expect_in_pile("9S", 4)


def test_pointing_at_a_top_card_lights_what_fits_on_it(page):
    table = open_table(page, position=A_CHOICE, show_fits=True)
    page.mouse.move(*table.point_on("TH"))
    lit = page.locator(".card.fits")
    expect(lit).to_have_count(2)
    assert set(lit.evaluate_all("cards => cards.map(card => card.dataset.card)")) == {"9S", "9C"}


@pytest.mark.parametrize("clicks", [2, 3])
def test_a_double_or_triple_click_makes_one_move(page, clicks):
    table = open_table(page, "medium", position("KS QS JS TS", "KH"), auto_complete=False)
    x, y = table.point_on("TS")
    # The clicks carry their own times, so that a slow machine cannot spread them out.
    session = page.context.new_cdp_session(page)
    start = page.evaluate("Date.now()") / 1000
    for click in range(clicks):
        for kind in ("mousePressed", "mouseReleased"):
            event = {"type": kind, "x": x, "y": y, "button": "left", "clickCount": click + 1}
            session.send("Input.dispatchMouseEvent", event | {"timestamp": start + click * 0.15})
    table.click("KH")
    table.expect_moves(2)
    assert table.position() == position("KS QS JS")


def test_fifteen_cards_drop_with_a_third_of_the_first_over_a_pile(page):
    table = open_table(page, position=FIFTEEN_TO_CARRY)
    width = table.pile(3).bounding_box()["width"]
    x, y = table.point_at(3)
    table.pick_up("KD")
    page.mouse.move(x - width * 2 / 3, y + 300, steps=2)
    expect(page.locator(".card[data-lifted]")).to_have_count(15)
    page.mouse.up()
    table.expect_in_pile("KD", 3)


def test_a_downward_touch_drags_without_scrolling_and_a_cancelled_one_puts_cards_back(new_page):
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


def test_what_ends_a_game_is_away_from_undo_and_asks_first(new_page):
    page = new_page(**PHONE)
    table = open_table(page, position=A_CHOICE, actions=["9S-4"])
    beside_undo = table.button("Undo").locator("..").get_by_role("button")
    expect(beside_undo).to_have_text(["Hint", "Redo", "Undo"])
    for name in ("Restart", "Resign", "New game"):
        expect(table.button(name)).to_have_count(0)
        table.choose(name, "Close")
    assert table.game()["version"] == 1

    table.choose("Restart", "Restart")
    table.expect_in_pile("9S", 2)
    table.choose("Resign", "Resign")
    expect(table.notice("You resigned")).to_be_visible()
    assert table.saved_game(3)["status"] == "resigned"
