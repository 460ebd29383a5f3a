from playwright.sync_api import expect

from tests.browser.table.positions import A_CHOICE
from tests.browser.table_driver import Table, open_table


def test_two_tabs_follow_each_other_and_neither_loses_the_others_unsent_moves(installable_page):
    page = installable_page
    first = open_table(page, position=A_CHOICE)
    second = first.in_another_tab()
    first.wait_until_kept_offline()
    page.context.set_offline(True)
    first.drag("9C", 1)
    first.button("Undo").click()
    first.button("Redo").click()
    second.expect_moves(2)
    second.button("Pause").click()
    expect(first.notice("Paused")).to_be_visible()

    page.reload()
    first.button("Back to the game").click()
    Table(page).expect_in_pile("9C", 1)
    page.context.set_offline(False)
    assert first.saved_game(5)["position"] == first.position() == second.position()
    for table in (first, second):
        expect(table.page.get_by_text("Not saved yet", exact=True)).to_have_count(0)
        expect(table.page.get_by_text("moved on")).to_have_count(0)


def test_a_guests_settings_from_two_tabs_are_all_kept(page):
    first = open_table(page, position=A_CHOICE)
    second = first.in_another_tab()
    changed = ["Show what fits", "Four-colour deck", "Hide the clock"]
    first.choose("Settings")
    for name in changed:
        page.get_by_role("switch", name=name).check()
    expect(second.page.get_by_role("timer")).to_have_count(0)
    second.choose("Mute")

    page.goto("/settings")
    for name in changed:
        expect(page.get_by_role("switch", name=name)).to_be_checked()
    expect(page.get_by_role("switch", name="Sound")).not_to_be_checked()
