import re

import pytest
from playwright.sync_api import expect

from tests.browser.table.positions import A_CHOICE, ONE_MOVE_LEFT
from tests.browser.table_driver import Table, open_table
from tests.support.api import PASSWORD
from tests.support.pages import call_api, sign_up

ACTIONS = "**/actions"


def test_moves_show_before_any_reply_and_only_a_turning_card_waits(page):
    table = open_table(page, position=A_CHOICE)
    held = []
    page.route(ACTIONS, lambda route: held.append(route))
    table.drag("9S", 4)
    table.click("9C")
    page.evaluate("new Promise(requestAnimationFrame)")
    assert table.position().startswith("KS QH JS TH 9C 8D 7C 6D 5C 4D 3C 2D AC / ?? / ")
    assert table.game()["version"] == 0

    page.unroute(ACTIONS)
    table.expect_in_pile("AH", 2)
    assert table.saved_game(2)["position"] == table.position()


def test_a_card_turned_down_again_is_remembered_but_is_not_in_the_page(page):
    table = open_table(page, position=A_CHOICE, actions=["9S-4"])
    table.button("Undo").click()
    table.saved_game(2)
    assert not re.search(r'"AH"|Ace of hearts', page.locator(".board").inner_html())
    page.context.set_offline(True)
    table.button("Redo").click()
    table.expect_in_pile("AH", 2)


def test_offline_moves_survive_a_reload_and_are_sent_on_return(installable_page):
    page = installable_page
    table = open_table(page, position=A_CHOICE)
    table.wait_until_kept_offline()
    page.context.set_offline(True)
    table.drag("9C", 1)
    table.click("9S")
    expect(table.notice("Not saved yet")).to_contain_text("You are offline")
    shown = table.position()

    page.reload()
    expect(table.notice("Not saved yet")).to_be_visible()
    assert Table(page).position() == shown
    page.context.set_offline(False)
    table.expect_in_pile("AH", 2)
    expect(page.get_by_role("region", name="Not saved yet")).to_have_count(0)
    assert table.saved_game(2)["moves"] == 2


def test_unsent_moves_go_out_from_any_page(page):
    table = open_table(page, position=A_CHOICE)
    page.route(ACTIONS, lambda route: route.abort())
    table.click("9S")
    expect(table.notice("Not saved yet")).to_be_visible()
    page.context.new_page().goto("/learn")
    assert table.saved_game(1)["moves"] == 1


@pytest.mark.parametrize("lost", ["request", "reply"])
def test_a_lost_win_is_shown_as_unsaved_and_then_counts_once(page, lost):
    table = open_table(page, position=ONE_MOVE_LEFT)

    def lose(route):
        if lost == "reply":
            route.fetch()
        route.abort()

    page.route(ACTIONS, lose)
    table.click("9S")
    expect(table.notice("You won")).to_contain_text("Not saved yet")
    page.unroute(ACTIONS)
    expect(page.get_by_role("link", name="Review")).to_be_visible()
    game = table.game()
    assert (game["status"], game["version"], game["moves"]) == ("won", 1, 1)


def test_a_win_after_the_login_expired_is_saved_on_logging_in(page, new_name):
    name = new_name()
    sign_up(page, name)
    table = open_table(page, position=ONE_MOVE_LEFT)
    page.context.clear_cookies(name="sessionid")
    table.click("9S")
    expect(table.notice("You won")).to_contain_text("Not saved yet")
    page.get_by_role("link", name="Log in").click()
    page.locator("[name=username]").fill(name)
    page.locator("[name=password]").fill(PASSWORD)
    page.keyboard.press("Enter")
    expect(page.get_by_role("link", name="Review")).to_be_visible()
    assert table.saved_game(1)["status"] == "won"


def test_a_table_that_another_device_has_passed_catches_up_and_overwrites_nothing(page):
    stale = open_table(page, position=A_CHOICE)
    # Otherwise it would catch up on regaining the focus, before it could go wrong.
    page.route(f"**/api/v1/games/{stale.id}", lambda route: route.abort())
    body = {"version": 0, "actions": ["9S-4"]}
    saved = call_api(page, "POST", f"/api/v1/games/{stale.id}/actions", body)["position"]

    stale.click("9S")
    expect(page.get_by_text("moved on somewhere else")).to_be_visible()
    assert stale.position() == saved == stale.saved_game(1)["position"]


def test_each_reason_for_an_unsaved_move_has_its_own_words_and_the_move_is_kept(page):
    table = open_table(page, position=A_CHOICE)
    notice = table.notice("Not saved yet")
    held, answer = [], {}
    page.route(ACTIONS, lambda route: route.fulfill(**answer) if answer else held.append(route))
    table.drag("9C", 1)
    expect(notice).to_contain_text("Saving is slow")
    answer.update(status=503, body="<h1>Service Unavailable</h1>")
    held[0].fulfill(**answer)
    expect(notice).to_contain_text("The site isn't answering")
    answer.update(status=429, body="{}", headers={"Retry-After": "1"})
    expect(notice).to_contain_text("a short wait")

    page.unroute(ACTIONS)
    expect(notice).to_have_count(0)
    assert table.saved_game(1)["position"] == table.position()


def test_a_guest_whose_cookie_is_gone_is_not_told_to_log_in(page):
    table = open_table(page, position=A_CHOICE)
    page.context.clear_cookies(name="sessionid")
    table.click("9S")
    notice = table.notice("Not saved yet")
    expect(notice).to_contain_text("cookie")
    expect(notice).not_to_contain_text(re.compile("log ?in", re.IGNORECASE))


def test_moves_that_the_first_release_left_on_the_device_are_sent(page):
    game = call_api(page, "POST", "/api/v1/games", {"variant": "kings", "position": A_CHOICE})
    left = {game["id"]: {"game": game, "actions": ["9S-4", "pause"]}}
    page.goto("/learn")
    page.evaluate("left => localStorage['yukon.games'] = JSON.stringify(left)", left)
    page.goto(f"/game/{game['id']}")
    page.get_by_role("button", name="Back to the game").click()
    table = Table(page)
    table.expect_in_pile("9S", 4)
    assert table.saved_game(3)["moves"] == 1


def test_a_reload_keeps_cards_undo_redo_and_clock_whatever_the_device_date(page):
    table = open_table(page, position=A_CHOICE)
    table.play("9S-4", "9C-1")
    table.button("Undo").click()
    before = table.saved_game(3)
    expect(page.get_by_role("timer")).not_to_have_text("0:00")

    page.add_init_script("const now = Date.now; Date.now = () => now() + 86_400_000")
    page.reload()
    assert Table(page).position() == before["position"]
    assert 1 <= table.seconds_shown() <= table.game()["elapsed_ms"] / 1000
    table.button("Redo").click()
    table.expect_in_pile("9C", 1)
    table.button("Undo").click(click_count=2)
    table.expect_in_pile("9S", 2)


def test_a_pause_hides_the_cards_and_stops_the_clock(page):
    table = open_table(page, position=A_CHOICE)
    table.button("Pause").click()
    expect(page.locator(".card, [role=option]")).to_have_count(0)
    paused = table.saved_game(1)
    assert paused["paused"]
    page.reload()
    expect(table.notice("Paused")).to_be_visible()
    assert table.seconds_shown() == paused["elapsed_ms"] // 1000

    table.button("Back to the game").click()
    expect(page.locator(".card")).to_have_count(52)
    assert not table.saved_game(2)["paused"]
