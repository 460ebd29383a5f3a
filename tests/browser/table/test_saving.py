import re

import pytest
from playwright.sync_api import expect

from tests.browser.table.positions import A_CHOICE, ONE_MOVE_LEFT
from tests.browser.table_driver import Table, open_table
from tests.support.api import PASSWORD
from tests.support.pages import sign_up
from tests.support.servers import wait_until

ACTIONS = "**/actions"
IS_KEPT_OFFLINE = """async () => Boolean(await caches.match("/"))
    && (await navigator.serviceWorker.getRegistration())?.active?.state === "activated" """


def seconds_shown(page):
    minutes, seconds = page.get_by_role("timer").inner_text().split(":")
    return int(minutes) * 60 + int(seconds)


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


def test_offline_moves_survive_a_reload_and_are_sent_on_return(page):
    table = open_table(page, position=A_CHOICE)
    wait_until(lambda: page.evaluate(IS_KEPT_OFFLINE), "the page to be stored")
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


def test_a_stale_tab_catches_up_and_overwrites_nothing(page):
    stale = open_table(page, position=A_CHOICE)
    # Otherwise it would catch up on regaining the focus, before it could go wrong.
    page.route(f"**/api/v1/games/{stale.id}", lambda route: route.abort())
    other_tab = page.context.new_page()
    other_tab.goto(page.url)
    Table(other_tab).drag("9S", 4)
    saved = stale.saved_game(1)["position"]

    stale.click("9S")
    expect(page.get_by_text("moved on in another tab")).to_be_visible()
    assert stale.position() == saved == stale.saved_game(1)["position"]


def test_a_reload_keeps_cards_undo_redo_and_clock_whatever_the_device_date(page):
    table = open_table(page, position=A_CHOICE)
    table.play("9S-4", "9C-1")
    table.button("Undo").click()
    before = table.saved_game(3)
    expect(page.get_by_role("timer")).not_to_have_text("0:00")

    page.add_init_script("const now = Date.now; Date.now = () => now() + 86_400_000")
    page.reload()
    assert Table(page).position() == before["position"]
    assert 1 <= seconds_shown(page) <= table.game()["elapsed_ms"] / 1000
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
    assert seconds_shown(page) == paused["elapsed_ms"] // 1000

    table.button("Back to the game").click()
    expect(page.locator(".card")).to_have_count(52)
    assert not table.saved_game(2)["paused"]
