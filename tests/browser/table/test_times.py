"""The time that is saved is the time that was shown, however late the server hears."""

from playwright.sync_api import expect

from tests.browser.table.positions import A_CHOICE, ONE_MOVE_LEFT
from tests.browser.table_driver import Table, open_table

# The outage itself is what is being tested, so it has a length.
OUTAGE_MS = 4000
# A time is saved with the delay of the request that brings it, and is shown in whole seconds.
LEEWAY_S = 2.5


def test_a_pause_made_offline_stops_the_saved_clock_then(page):
    table = open_table(page, position=A_CHOICE)
    page.context.set_offline(True)
    table.wait_for_clock(1)
    table.button("Pause").click()
    shown = table.seconds_shown()
    page.wait_for_timeout(OUTAGE_MS)
    page.context.set_offline(False)
    assert shown <= table.saved_game(1)["elapsed_ms"] / 1000 < shown + LEEWAY_S


def test_a_game_resumed_and_won_offline_keeps_the_time_played(page):
    table = open_table(page, position=ONE_MOVE_LEFT)
    table.button("Pause").click()
    paused_at = table.saved_game(1)["elapsed_ms"] // 1000
    page.context.set_offline(True)
    table.button("Back to the game").click()
    table.wait_for_clock(paused_at + 3)
    table.click("9S")
    expect(table.notice("You won")).to_contain_text("Not saved yet")
    shown = table.seconds_shown()
    page.wait_for_timeout(OUTAGE_MS)
    assert table.seconds_shown() == shown

    page.context.set_offline(False)
    assert abs(table.saved_game(3)["elapsed_ms"] / 1000 - shown) < LEEWAY_S


def test_a_reload_while_offline_does_not_turn_the_clock_back(installable_page):
    page = installable_page
    table = open_table(page, position=A_CHOICE)
    table.wait_until_kept_offline()
    page.context.set_offline(True)
    table.drag("9C", 1)
    later = table.seconds_shown() + 3
    table.wait_for_clock(later)
    page.reload()
    assert Table(page).seconds_shown() >= later
