import re

from playwright.sync_api import expect

from tests.browser.table_driver import open_table
from tests.support.pages import accessibility_faults
from tests.support.positions import A_GUESS


def test_the_odds_are_offered_then_tag_each_card_and_remember_what_was_seen(page):
    table = open_table(page, "hard", A_GUESS, show_odds=True)
    offer = table.notice("Show the odds for this game?")
    expect(offer).to_be_visible()
    assert not table.game()["assisted"]
    offer.get_by_role("button", name="Show it").click()
    expect(table.card("KC")).to_have_attribute("data-tag", "−50")
    expect(page.locator(".game-note")).to_have_text("Assisted")

    table.play("KC-3")
    expect(page.get_by_text("0% chance that it can still be won", exact=True)).to_be_visible()
    expect(page.locator("[data-tag]")).to_have_count(0)
    table.button("Hint").click()
    expect(table.notice("can no longer be won")).to_contain_text("bad luck")
    table.button("Go back there").click()
    expect(table.notice("King of spades to")).to_contain_text("was bad luck")
    expect(table.card("KC")).to_have_attribute("data-tag", "−100")
    expect(table.strip("KS")).to_have_attribute("aria-label", re.compile("0 points, the best move"))

    assert accessibility_faults(page) == []

    unanswered = []
    page.route("**/odds", lambda route: unanswered.append(route))
    table.play("KS-3", "6C-F")
    expect(page.locator("[data-tag]")).to_have_count(0)
    page.route("**/odds", lambda route: route.abort())
    for route in unanswered:
        route.abort()
    expect(page.get_by_text("No odds just now")).to_be_visible()


def test_a_review_tells_bad_luck_from_a_blunder_and_offers_another_try(new_page):
    page = new_page(viewport={"width": 360, "height": 640}, reduced_motion="reduce")
    table = open_table(page, "hard", A_GUESS, ["KC-3", "undo", "KC-3", "resign"])
    page.get_by_role("link", name="Review").click()
    expect(table.notice("was a blunder")).to_contain_text("0% after it, 100% after the best move")
    expect(page.locator(".card.lit")).to_have_count(0)
    expect(page.locator(".odds-chart .mark")).to_have_count(2)

    table.button("Step forward").click()
    expect(table.notice("This move threw the win away")).to_be_visible()

    table.button("Skill 33 · Luck 25").click()
    report = page.get_by_role("dialog", name="Skill and luck")
    expect(report).to_contain_text("measured by a program, not by people")
    assert accessibility_faults(page) == []
    report.get_by_role("button", name="Bad luck").click()
    expect(table.notice("Bad luck")).to_contain_text("King of spades to pile")
    expect(page.get_by_role("slider")).to_have_attribute("aria-valuetext", re.compile("Odds 100%"))

    table.button("Skill 33 · Luck 25").click()
    table.button("Try the blunder again").click()
    table.drag("KC", 3)
    table.notice("That is a blunder").get_by_role("button", name="Try again").click()
    table.drag("KS", 3)
    expect(table.notice("Yes")).to_contain_text("Moving the K♠ to an empty pile turns up a card.")
    assert accessibility_faults(page) == []
    table.button("Done").click()
    table.button("Try again").click()
    table.button("Show me").click()
    expect(page.locator(".card.lit")).to_have_attribute("data-card", "KS")
