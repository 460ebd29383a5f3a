"""What only a browser that lays out and paints can show."""

import base64
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.browser.positions import (
    A_CHOICE,
    DECK,
    WINNABLE_DEAL,
    cards,
    careless_moves,
    position,
)
from tests.browser.table_driver import open_table
from tests.support.pages import (
    PHONE,
    log_in,
    play_todays_board,
    sign_up,
)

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
LIGHT_AND_DARK_SHARES = """async png => {
    const picture = await createImageBitmap(new Blob([new Uint8Array(png)]));
    const canvas = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
    canvas.drawImage(picture, 0, 0);
    const {data} = canvas.getImageData(0, 0, picture.width, picture.height);
    const reds = data.filter((_, at) => at % 4 === 0);
    return [red => red > 200, red => red < 60].map(is => reds.filter(is).length / reds.length);
}"""
# For each card, the grey level (0 to 255) of most of its top strip.
STRIP_GREYS = """async (deal, screenshot) => {
    const bytes = Uint8Array.from(atob(screenshot), (letter) => letter.charCodeAt(0));
    const image = await createImageBitmap(new Blob([bytes]));
    const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
    canvas.filter = "grayscale(1)";
    canvas.drawImage(image, 0, 0);
    const origin = deal.getBoundingClientRect();
    return [...deal.querySelectorAll(".playing-card")].map((card) => {
        const { x, y, width, height } = card.getBoundingClientRect();
        const { data } = canvas.getImageData(x - origin.x, y - origin.y, width, height / 4);
        const greys = data.filter((_, index) => index % 4 === 0).sort();
        return { red: card.matches(".suit-H, .suit-D"), grey: greys[greys.length * 0.7 | 0] };
    });
}"""
# For each card, how far down it the rank and suit reach.
INDEX_DEPTHS = """(cards) => cards.map((card) => {
    const { top, height } = card.getBoundingClientRect();
    return (card.querySelector(".card-index").getBoundingClientRect().bottom - top) / height;
})"""
LABEL_EDGES = """[...document.querySelectorAll(".tabs a")].map((tab) => {
    // As a phone's own text size does, which no style sheet can cap.
    tab.parentNode.querySelectorAll("a").forEach((each) => (each.style.fontSize = "22px"));
    const { left, right } = tab.lastChild.getBoundingClientRect();
    return [left, right];
})"""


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


def test_the_settings_and_the_devices_wish_for_less_motion_change_the_table(new_page):
    page = new_page(**PHONE)
    table = open_table(
        page, "hard", A_CHOICE, animation="normal", auto_complete=False, hide_clock=True
    )
    expect(page.get_by_role("timer")).to_have_count(0)

    def sides():
        places = [table.button("Undo"), page.locator(".slot.foundation").first]
        return ["left" if place.bounding_box()["x"] < 100 else "right" for place in places]

    assert sides() == ["right", "right"]
    expect(table.card("9S")).to_have_css("transition-duration", "0.2s")
    table.choose("Settings")
    page.get_by_text("More settings").click()
    page.get_by_role("switch", name="Left-handed layout").check()
    page.get_by_role("radio", name="Slow").check()
    assert sides() == ["left", "left"]
    expect(table.card("9S")).to_have_css("transition-duration", "0.38s")

    page.keyboard.press("Escape")
    page.emulate_media(reduced_motion="reduce")
    table.wait_until_still()
    table.click("9S")
    table.expect_in_pile("AH", 2)
    assert page.evaluate("document.getAnimations().length") == 0
    ring = "card => getComputedStyle(card.firstChild, '::after').boxShadow"
    assert table.card("9S").evaluate(ring) != "none"
    assert table.card("9C").evaluate(ring) == "none"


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


def test_forced_dark_mode_leaves_black_cards_black_on_white(new_page):
    page = new_page(**PHONE, color_scheme="dark")
    table = open_table(page, position=A_CHOICE, theme="light")
    devtools = page.context.new_cdp_session(page)
    devtools.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    paper, ink = page.evaluate(LIGHT_AND_DARK_SHARES, list(table.card("AS").screenshot()))
    assert paper > 0.5
    assert ink > 0.05


def test_card_faces_can_be_read_from_their_tops_and_in_greyscale(page):
    page.goto("/learn/medium")
    deal = page.get_by_role("img", name="Seven piles")
    expect(deal.locator(".playing-card")).to_have_count(52)
    assert max(deal.locator(".playing-card").evaluate_all(INDEX_DEPTHS)) < 0.25

    for theme in ("light", "dark"):
        for deck in ("two", "four"):
            look = {"theme": theme, "deck": deck}
            page.evaluate(
                "(look) => { Object.assign(document.documentElement.dataset, look) }", look
            )
            strips = deal.evaluate(STRIP_GREYS, base64.b64encode(deal.screenshot()).decode())

            palest_red = max(strip["grey"] for strip in strips if strip["red"])
            dullest_black = min(strip["grey"] for strip in strips if not strip["red"])
            assert dullest_black - palest_red >= 20, look


def test_a_daily_game_can_be_continued_without_scrolling(new_page, new_name, history):
    page = new_page(**PHONE)
    sign_up(page, new_name())
    date = play_todays_board(page, history.line[:5])["daily"]["date"]
    devtools = page.context.new_cdp_session(page)
    for width, height, text in [(1024, 700, 24), (960, 520, 24), (320, 568, 16)]:
        page.set_viewport_size({"width": width, "height": height})
        # The browser's own text size, which media queries follow.
        devtools.send("Page.setFontSizes", {"fontSizes": {"standard": text}})
        for address in ("/", f"/daily/{date}/kings"):
            page.goto(address)
            button = page.get_by_role("link", name="Continue", exact=True).bounding_box()
            tabs = page.get_by_role("navigation", name="Site").bounding_box()
            assert button["y"] + button["height"] <= tabs["y"], (address, width)


def test_on_the_smallest_phone_rankings_start_above_the_fold_and_tabs_stay_apart(new_page, history):
    page = new_page(viewport={"width": 320, "height": 568})
    log_in(page, history.slowest)
    for address in (f"/daily/{history.date}/kings/leaderboard", "/standings?period=all"):
        page.goto(address)
        filters = page.get_by_role("combobox")
        expect(filters.last).to_have_accessible_name("League")
        first_row = page.locator(".leaders, tbody tr").first.bounding_box()
        tabs = page.get_by_role("navigation", name="Site").bounding_box()
        assert first_row["y"] + first_row["height"] <= tabs["y"]
        assert len({one.bounding_box()["y"] for one in filters.all()}) == 1

    page.evaluate("document.documentElement.style.fontSize = '200%'")
    labels = page.evaluate(LABEL_EDGES)
    assert all(right + 2 <= left for (_, right), (left, _) in pairwise(labels))
    assert labels[-1][1] <= 320
