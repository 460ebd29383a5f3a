import re

from playwright.sync_api import expect

from tests.browser.table.positions import A_CHOICE, LOST_DEAL, WINNABLE_DEAL, careless_moves
from tests.browser.table_driver import NAMES, open_table
from tests.support.pages import deal_from_link

MISTAKES = careless_moves(WINNABLE_DEAL)


def test_a_hint_lights_a_card_and_its_place_and_following_hints_wins(page):
    table = open_table(page, position=A_CHOICE)
    with page.expect_response("**/hint") as reply:
        table.button("Hint").click()
    hint = reply.value.json()
    card, pile = hint["move"].split("-")
    expect(table.notice(f"{NAMES[card]} to pile {pile}")).to_contain_text(hint["reason"])
    expect(page.locator(".card.lit")).to_have_attribute("data-card", card)
    place = page.locator(".landing.suggested").bounding_box()
    assert place["x"] == table.pile(pile).bounding_box()["x"]
    expect(page.locator(".game-note")).to_have_text("Assisted")

    for moves in range(1, 10):
        table.button("Play it").click()
        if table.saved_game(moves)["status"] == "won":
            break
        table.button("Hint").click()
    expect(table.notice("You won")).to_contain_text("Assisted")


def test_a_hint_warns_when_a_click_would_send_its_card_elsewhere(page):
    table = open_table(page, position=A_CHOICE)
    hint = {"verdict": "winnable", "move": "9S-4", "reason": None, "undo": None}
    page.route("**/hint", lambda route: route.fulfill(json=hint))
    table.button("Hint").click()
    expect(table.notice("9 of spades to pile 4")).to_contain_text("would send it to pile 1")
    table.click("9S")
    table.expect_in_pile("9S", 1)


def test_a_slow_hint_is_asked_for_again_and_may_end_in_cannot_tell(page):
    table = open_table(page, position=A_CHOICE)
    answer = {"status": 202, "json": {"version": 0, "retry_ms": 100}}
    page.route("**/hint", lambda route: route.fulfill(**answer))
    table.button("Hint").click()
    expect(table.notice("Looking for a win")).to_be_visible()
    unknown = {"verdict": "unknown", "move": "9S-4", "reason": None, "undo": None}
    answer.update(status=200, json={"version": 0, "deal_lost": False, **unknown})
    expect(table.notice("9 of spades to pile 4")).to_contain_text("Cannot tell")


def test_rescue_goes_back_to_the_last_position_that_could_be_won(page):
    table = open_table(page, position=WINNABLE_DEAL, actions=MISTAKES, live_verdict=True)
    verdict = page.locator(".game-note")
    table.button("Dismiss").click()
    table.button("Show it").click()
    expect(verdict).to_have_text("Cannot be won")
    table.button("Hint").click()
    words = table.notice("This can no longer be won").inner_text()
    moves_ago = int(re.search(r"It went wrong (\d+) moves ago", words)[1])

    table.button("Go back there").click()
    expect(verdict).to_have_text("Winnable")
    expect(page.locator(".card.lit")).to_have_count(1)
    assert table.game()["depth"] == len(MISTAKES) - moves_ago
    card, pile = MISTAKES[-moves_ago].split("-")
    blame = page.get_by_role("region").filter(has_text="instead, which")
    expect(blame).to_contain_text(f"You played {NAMES[card]} to pile {pile}")
    table.button("Redo").click()
    expect(verdict).to_have_text("Cannot be won")


def test_the_live_verdict_marks_no_game_that_is_merely_opened(page):
    table = open_table(page, position=A_CHOICE, live_verdict=True)
    expect(table.notice("Live verdict for this game?")).to_be_visible()
    table.play("9S-4")
    assert not table.saved_game(1)["assisted"]

    table.choose("Settings")
    for _ in ("off", "on"):
        page.get_by_role("switch", name="Live verdict").click()
    expect(page.locator(".game-note")).to_have_text("Winnable")
    assert table.game()["assisted"]
    deal_from_link(page, "/play/kings")
    expect(page.locator(".game-note")).to_have_text("Winnable")


def test_a_deal_that_never_could_be_won_offers_a_new_one(page):
    table = open_table(page, position=LOST_DEAL)
    table.button("Hint").click()
    table.notice("This deal could never be won").get_by_role("button", name="New deal").click()
    expect(page.get_by_role("dialog", name="New game")).to_be_visible()


def test_a_review_marks_the_mistake_and_shows_the_better_move_and_a_solution(page):
    table = open_table(page, position=WINNABLE_DEAL, actions=[*MISTAKES, "resign"])
    page.get_by_role("link", name="Review").click()
    heading = table.notice(re.compile("was a (slip|blunder)")).get_by_role("heading")
    assert "pile\N{NO-BREAK SPACE}" in heading.text_content()
    review = page.request.get(f"/api/v1/games/{table.id}/review").json()
    mistake = review["turning_point"]
    frames = review["frames"]
    timeline = page.get_by_role("slider", name="Timeline")
    expect(timeline).to_have_value(str(mistake - 1))
    table.button("Try again").click()
    table.button("Show me").click()
    best = frames[mistake]["choice"]["best"][0]
    expect(page.locator(".card.lit")).to_have_attribute("data-card", best[:2])
    table.button("Done").click()
    expect(page.locator(".verdict.mistake")).to_have_count(1)

    table.button("Step forward").click()
    expect(timeline).to_have_attribute("aria-valuetext", re.compile("Cannot be won"))
    assert table.position() == frames[mistake]["position"]
    page.keyboard.press("ArrowLeft")
    expect(timeline).to_have_value(str(mistake - 1))
    timeline.fill("1")
    expect(timeline).to_have_attribute("aria-valuetext", re.compile("Winnable"))

    table.button("Watch a solution").click()
    expect(page.get_by_role("heading", name="A solution")).to_be_visible()
    expect(timeline).not_to_have_value("0")
    table.button("To the end").click()
    expect(page.locator(".card.in-run")).to_have_count(52)


def test_a_review_shows_its_progress_until_the_verdicts_come(page):
    table = open_table(page, position=A_CHOICE, actions=["9S-4", "resign"])

    def hold_back(route):
        route.fulfill(json=route.fetch().json() | {"state": "working", "done": 1})

    page.route("**/api/v1/games/*/review", hold_back)
    page.get_by_role("link", name="Review").click()
    expect(page.get_by_role("progressbar", name="judged")).to_have_attribute("value", "1")
    page.unroute_all(behavior="wait")
    expect(table.notice("No move threw the win away")).to_be_visible()
