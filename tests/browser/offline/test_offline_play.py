import re

from playwright.sync_api import expect

from tests.browser.offline.device import (
    ALL_CACHED,
    history,
    kept,
    kept_games,
    put_first,
    wait_until_stocked,
)
from tests.browser.positions import CIRCLING, ONE_MOVE_LEFT, winning_line
from tests.browser.site.steps import follow, log_in, press, see
from tests.browser.table_driver import Table, open_table, set_preferences
from tests.support.pages import accessibility_faults, deal_from_link, sign_up
from tests.support.servers import wait_until


def new_deal(page, variant):
    deal_from_link(page, f"/play/{variant}")
    page.wait_for_url("/game/*")
    return Table(page)


def test_after_one_visit_a_whole_game_is_played_offline_and_filed_on_return(installable_page):
    page = installable_page
    set_preferences(page, seen_intro=True, animation="off", auto_complete=True)
    page.goto("/")
    wait_until_stocked(page)
    page.context.set_offline(True)

    for path, words in [
        ("/learn/kings", "King"),
        ("/settings", "Kept on this device"),
        ("/standings", "You are offline. Check your connection."),
        ("/", "Today's board needs the network"),
    ]:
        page.goto(path)
        see(page, words)
    assert page.locator("img.logo").evaluate("logo => logo.decode().then(() => true)")
    assert accessibility_faults(page) == []

    put_first(page, code="unknown", variant="hard", position=CIRCLING)
    table = new_deal(page, "hard")
    table.play("6H-2")
    expect(table.notice("No useful moves left")).to_be_visible()

    deal = next(deal for deal in kept(page, "offline.deals") if deal["variant"] == "hard")
    line = winning_line("hard", deal["position"])
    table.choose("New game", "Deal")
    table.expect_moves(0)
    table = Table(page)
    assert table.position().count("??") == 21
    table.play(*line[:12])
    table.button("Undo").click()
    table.button("Hint").click()
    see(page, "Help comes from the site")
    table.button("Redo").click()
    table.button("Pause").click()
    page.goto("/")
    follow(page, re.compile("13 moves · Played offline"))
    table.button("Back to the game").click()
    page.reload()
    table.expect_moves(13)
    for move in line[12:]:
        if kept(page, f"offline.game.{table.id}")["game"]["status"] == "playing":
            table.play(move)
    expect(table.notice("You won")).to_contain_text("Kept on this device")
    on_device, seconds = kept(page, f"offline.game.{table.id}")["game"], table.seconds_shown()
    follow(page, "Review")
    see(page, "You are offline")

    page.context.set_offline(False)
    see(page, "No move threw the win away")
    [game] = history(page)
    compared = ("id", "status", "version", "moves", "undos", "furthest", "offline", "assisted")
    assert [game[name] for name in compared] == [on_device[name] for name in compared]
    assert abs(game["elapsed_ms"] / 1000 - seconds) < 3
    wait_until_stocked(page)

    page.goto("/")
    see(page, "This site handed out no such deal")
    press(page, "Discard")
    expect(page.get_by_text("On this device")).to_have_count(0)
    assert all(re.match("/$|/static/app/", path) for path in page.evaluate(ALL_CACHED))


def test_a_game_in_play_gets_hints_when_the_network_comes_and_goes_on_when_it_goes(
    installable_page,
):
    page = installable_page
    open_table(page, position=ONE_MOVE_LEFT)
    wait_until_stocked(page)
    deal = next(deal for deal in kept(page, "offline.deals") if deal["variant"] == "kings")
    line = winning_line("kings", deal["position"])
    page.context.set_offline(True)
    table = new_deal(page, "kings")
    table.play(*line[:3])
    page.context.set_offline(False)
    table.button("Hint").click()
    see(page, "Assisted")
    page.context.set_offline(True)
    table.play(*line[3:15])
    page.context.set_offline(False)
    game = table.saved_game(15)
    assert (game["position"], game["assisted"]) == (table.position(), True)
    assert game["trail"] == kept(page, f"offline.game.{table.id}")["game"]["trail"]


def test_on_a_shared_device_a_game_waits_for_its_own_account(installable_page, new_name):
    page, ann, bob = installable_page, new_name("ann"), new_name("bob")
    sign_up(page, ann)
    open_table(page, position=ONE_MOVE_LEFT)
    wait_until_stocked(page)
    page.context.set_offline(True)
    table = new_deal(page, "easy")
    table.choose("Resign", "Resign")
    expect(table.notice("You resigned")).to_be_visible()

    page.context.clear_cookies()
    sign_up(page, bob)
    page.context.set_offline(False)
    wait_until(lambda: len(kept_games(page)) == 1, "what the site has of Ann's to be dropped")
    page.reload()
    see(page, "Game not found")
    assert history(page) == []

    page.context.clear_cookies()
    log_in(page, ann)
    page.goto("/profile?variant=easy")
    see(page, "0 moves · Played offline")
    see(page, "With 1 game played offline")
    assert history(page)[0]["id"] == table.id
    new_deal(page, "medium")
    page.goto("/account")
    press(page, "Log out")
    see(page, "You are logged out.")
    assert kept_games(page) == []
    assert ann not in page.evaluate("JSON.stringify(localStorage)")
    assert ann not in page.evaluate("caches.match('/').then(shell => shell.text())")
