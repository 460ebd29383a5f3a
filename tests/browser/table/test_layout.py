import pytest
from playwright.sync_api import expect

from tests.browser.table.positions import (
    A_CHOICE,
    DECK,
    WINNABLE_DEAL,
    cards,
    careless_moves,
    position,
)
from tests.browser.table_driver import open_table
from tests.support.pages import PHONE

# For each face-up card: the part that no other card covers, and where its rank and suit are.
MEASURE = """() => [...document.querySelectorAll(".card:not([data-card='??'])")].map(card => {
    const index = card.querySelector(".card-index").getBoundingClientRect();
    const box = card.getBoundingClientRect();
    const z = element => Number(getComputedStyle(element).zIndex);
    const covers = [...document.querySelectorAll(".card")].filter(other => z(other) > z(card))
        .map(other => other.getBoundingClientRect())
        .filter(other => Math.abs(other.left - box.left) < 1 && other.top >= box.top);
    const bottom = Math.min(box.bottom, innerHeight, ...covers.map(other => other.top));
    return {card: card.dataset.card, left: box.left, right: box.right, showing: bottom - box.top,
            indexHeight: index.height, indexShows: index.bottom <= bottom};
})"""
# Titles and buttons that are cut short, run off the screen, or take more than one line.
BROKEN_WORDS = """() => [...document.querySelectorAll("h1, .button")].filter(element => {
    const words = document.createRange();
    words.selectNodeContents(element.lastChild);
    return element.scrollWidth > element.clientWidth || words.getClientRects().length > 1
        && element.textContent || element.getBoundingClientRect().right > innerWidth;
}).map(element => element.textContent)"""


def phone(width, height):
    return PHONE | {"viewport": {"width": width, "height": height}}


@pytest.mark.parametrize("size", [(360, 640), (640, 360)])
@pytest.mark.parametrize("count", [33, 52])
def test_every_card_of_a_long_pile_can_be_read_and_picked(new_page, size, count):
    page = new_page(**phone(*size))
    table = open_table(page, position=position(cards(0, count), cards(count) or "-"))
    assert all(card["indexShows"] for card in page.evaluate(MEASURE))

    table.uncover("KH")
    long_pile = [card for card in page.evaluate(MEASURE) if card["card"] in DECK[:count]]
    assert len(long_pile) == count
    for card in long_pile:
        assert card["indexShows"], card
        assert card["indexHeight"] >= 10, card
        assert card["showing"] >= 13, card
        assert 0 <= card["left"] < card["right"] <= size[0], card
    assert page.evaluate("document.documentElement.scrollWidth") == size[0]

    table.click("KH")
    table.expect_in_pile("KH", 2 if count == 52 else 3)


def test_a_crowded_pile_fans_out_under_the_mouse_and_closes_when_it_leaves(new_page):
    page = new_page(viewport={"width": 1000, "height": 600})
    table = open_table(page, position=position(cards(0)))
    table.strip("KH").hover()
    expect(page.locator(".fan-tray")).to_be_visible()
    page.mouse.move(990, 500)
    expect(page.locator(".fan-tray")).to_have_count(0)


def test_with_reduced_motion_nothing_animates_and_the_last_move_stays_marked(new_page):
    page = new_page(**PHONE, reduced_motion="reduce")
    table = open_table(page, position=A_CHOICE, animation="slow")
    table.click("9S")
    table.expect_in_pile("AH", 2)
    assert page.evaluate("document.getAnimations().length") == 0
    ring = "card => getComputedStyle(card.firstChild, '::after').boxShadow"
    assert table.card("9S").evaluate(ring) != "none"
    assert table.card("9C").evaluate(ring) == "none"


def test_the_animation_setting_sets_how_long_a_move_takes(page):
    table = open_table(page, position=A_CHOICE, animation="normal")
    expect(table.card("9S")).to_have_css("transition-duration", "0.2s")
    table.choose("Settings")
    page.get_by_role("radio", name="Slow").check()
    expect(table.card("9S")).to_have_css("transition-duration", "0.38s")


def test_the_left_handed_layout_mirrors_the_buttons_and_foundations(new_page):
    page = new_page(**PHONE)
    table = open_table(page, "hard", hide_clock=True)
    expect(page.get_by_role("timer")).to_have_count(0)

    def sides():
        places = [table.button("Undo"), page.locator(".slot.foundation").first]
        return ["left" if place.bounding_box()["x"] < 100 else "right" for place in places]

    assert sides() == ["right", "right"]
    table.choose("Settings")
    page.get_by_role("switch", name="Left-handed layout").check()
    assert sides() == ["left", "left"]


def test_the_narrowest_phone_shows_whole_titles_and_buttons_and_nothing_covers_them(new_page):
    page = new_page(**phone(320, 568), permissions=["clipboard-write"])
    table = open_table(page, position=WINNABLE_DEAL, actions=careless_moves(WINNABLE_DEAL))
    expect(table.notice("No useful moves left")).to_be_visible()
    assert page.evaluate(BROKEN_WORDS) == []

    table.choose("Resign", "Resign")
    table.button("Share deal").click()
    toast = page.get_by_text("Copied").bounding_box()
    assert toast["y"] + toast["height"] < table.notice("You resigned").bounding_box()["y"]
    assert page.evaluate(BROKEN_WORDS) == []
