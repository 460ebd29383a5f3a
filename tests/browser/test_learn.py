import re

import pytest
from playwright.sync_api import expect

from tests.support.pages import accessibility_faults, call_api

SMALL_PHONE = {"width": 360, "height": 640}
DESKTOP = {"width": 1440, "height": 900}
RULES_THAT_DIFFER = {
    "Kings": {"Uncover the hidden cards", "Only a King fills a gap", "A King goes on an Ace"},
    "Hard": {"Uncover the hidden cards", "Only a King fills a gap", "Send cards home"},
    "Medium": {"Only a King fills a gap", "Send cards home"},
    "Easy": {"Any card fills a gap", "Send cards home"},
}


def test_each_guide_teaches_the_rules_of_its_own_game(page):
    page.goto("/learn")
    for game, rules in RULES_THAT_DIFFER.items():
        page.get_by_role("navigation", name="Guides").get_by_role("link", name=game).click()
        expect(page).to_have_title(re.compile(f"How to play Yukon,? {game}"))

        taught = set(page.get_by_role("heading", level=3).all_inner_texts())
        assert taught & set().union(*RULES_THAT_DIFFER.values()) == rules
        play = page.get_by_role("link", name="Play a game")
        expect(play).to_have_attribute("href", f"/play/{game.lower()}")


def test_the_way_back_to_a_game_stays_from_guide_to_guide(page):
    game = call_api(page, "POST", "/api/v1/games", {"variant": "kings"})
    page.goto(f"/learn/kings?game={game['id']}")
    page.get_by_role("navigation", name="Guides").get_by_role("link", name="Basics").click()
    page.locator(".learn-game").last.click()
    expect(page).to_have_title(re.compile("Easy"))
    page.get_by_role("link", name="Back to the game").click()

    expect(page).to_have_url(f"/game/{game['id']}")


def test_a_diagram_carries_the_cards_on_a_buried_one(page):
    page.goto("/learn")
    piles = page.get_by_role("img", name="The 9 of hearts moves").locator(".mini-pile")

    expect(piles).to_have_count(4)
    assert [pile.locator(".playing-card").count() for pile in piles.all()] == [4, 1, 1, 4]


def test_a_guide_to_an_unknown_game_is_not_found(page):
    page.goto("/learn/spider")

    expect(page).to_have_title(re.compile("not found", re.IGNORECASE))


@pytest.mark.parametrize(
    ("path", "theme", "viewport"),
    [
        ("/learn", "light", SMALL_PHONE),
        ("/learn", "dark", DESKTOP),
        ("/learn/kings", "dark", SMALL_PHONE),
        ("/learn/easy", "light", DESKTOP),
    ],
)
def test_guides_are_accessible_and_fit_the_screen(new_page, path, theme, viewport):
    page = new_page(color_scheme=theme, viewport=viewport)
    page.goto(path)
    page.get_by_text("Keyboard shortcuts").click()
    page.get_by_text("Can every deal be won?").click()

    expect(page.get_by_text(re.compile(r"[\d.]+% in Kings"))).to_be_visible()
    assert accessibility_faults(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") == viewport["width"]
