"""How far a game got, dead ends, breaks, and games seen side by side."""

import re

from playwright.sync_api import expect

from tests.browser.table.positions import WINNABLE_DEAL, careless_moves, position, winning_line
from tests.browser.table.test_daily_board import todays_deal
from tests.browser.table_driver import Table, open_table, set_preferences
from tests.support.pages import PHONE, accessibility_faults, call_api, sign_up
from tests.support.servers import wait_until

CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}
HIDE_AND_RETURN = """() => [true, false].forEach(value => {
    Object.defineProperty(document, "hidden", {value, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
})"""


def start_daily(page, *actions):
    game = call_api(page, "POST", "/api/v1/daily/today/kings/play")
    body = {"version": game["version"], "actions": actions}
    return call_api(page, "POST", f"/api/v1/games/{game['id']}/actions", body)


def expect_how_far(page, name, figure):
    bar = page.get_by_role("progressbar", name=name)
    expect(bar).to_have_attribute("aria-valuenow", str(figure))


def shared_with_picture(page, button):
    """The picture joins the text once it has loaded."""

    def copy():
        page.get_by_role("button", name=button).click()
        return re.search(".*\n[🟩🟨🟥⬛]{10}\n", page.evaluate("navigator.clipboard.readText()"))

    wait_until(copy, "a picture in the shared text")
    return page.evaluate("navigator.clipboard.readText()")


def test_a_dead_end_leads_back_through_the_choices_unassisted_and_keeps_its_credit(new_page):
    page, moves = new_page(**CLIPBOARD), careless_moves(WINNABLE_DEAL)
    table = open_table(page, position=WINNABLE_DEAL, actions=moves)
    furthest = table.game()["furthest"]
    expect(table.notice("No useful moves left")).to_contain_text(f"{furthest}% of the way")
    expect_how_far(page, "How far", furthest)

    table.button("Back to my last choice").click()
    expect(table.notice("You had a choice here")).to_contain_text("You played")
    last = table.saved_game(len(moves) + 1)
    assert (last["stuck"], last["circling"], last["assisted"]) == (False, False, False)
    table.button("Further back").click()
    earlier = table.saved_game(len(moves) + 2)
    assert earlier["depth"] < last["depth"] < len(moves)
    expect_how_far(page, "How far", earlier["how_far"])

    table.choose("Resign", "Resign")
    expect(table.notice("You resigned")).to_contain_text(f"{furthest}%")
    assert f"I got {furthest}% of the way" in shared_with_picture(page, "Share deal")


def test_the_furthest_is_kept_through_an_undo_that_is_not_saved_yet(page):
    table = open_table(page, "hard", position("QS | QH KH", "KS JS"))
    page.context.set_offline(True)
    table.play("JS-F")
    table.button("Undo").click()
    bar = page.get_by_role("progressbar", name="How far")
    expect(bar).to_have_attribute("aria-valuetext", "0%, and 25% at best")


def test_breaks_are_taken_by_hand_or_by_leaving_and_only_with_the_sites_word(page, new_name):
    sign_up(page, new_name())
    set_preferences(page, animation="off", auto_break=True)
    page.goto(f"/game/{start_daily(page)['id']}")
    Table(page)
    page.reload()
    table = Table(page)
    page.context.set_offline(True)
    table.button("Take a break (2 left)").click()
    table.button("Take a break").click()
    expect(page.get_by_text("offline. A break cannot begin")).to_be_visible()
    page.route("**/api/**", lambda route: route.abort())
    page.context.set_offline(False)
    expect(page.locator(".game-note")).to_contain_text("Site not answering")
    page.evaluate(HIDE_AND_RETURN)
    expect(page.get_by_text("answering. A break cannot begin")).to_be_visible()
    page.unroute("**/api/**")
    page.reload()
    Table(page)
    expect(page.locator(".game-note")).to_contain_text("Daily")

    page.keyboard.press("p")
    table.button("Take a break").click()
    expect(table.notice("On a break")).to_contain_text("1 break left")
    assert table.seconds_shown() == table.saved_game(1)["elapsed_ms"] // 1000 >= 20
    page.goto("/")
    expect(page.get_by_text("You are on a break")).to_be_visible()
    page.get_by_role("link", name="Continue").click()
    expect(table.notice("On a break")).to_be_visible()
    page.context.set_offline(True)
    table.button("Back to the game").click()
    expect(table.notice("On a break")).to_contain_text("come back when the site hears")
    expect(page.get_by_role("listbox")).to_have_count(0)
    page.context.set_offline(False)

    Table(page)
    page.evaluate(HIDE_AND_RETURN)
    expect(table.notice("On a break")).to_contain_text("your last")
    table.button("Back to the game").click()
    Table(page)
    page.evaluate(HIDE_AND_RETURN)
    table.button("Take a break (0 left)").click()
    expect(page.get_by_text("had both breaks")).to_be_visible()
    assert table.saved_game(4)["breaks"] == 2


def test_a_league_mate_sets_the_pace_and_is_watched_straight_after_a_win(site, new_page, new_name):
    line = winning_line("kings", todays_deal(site))
    mate, page, name = new_page(), new_page(**PHONE, **CLIPBOARD), new_name("pacer")
    sign_up(mate, name)
    sign_up(page, new_name())
    code = call_api(mate, "POST", "/api/v1/leagues", {"name": "Pace"})["invite_code"]
    call_api(page, "POST", f"/api/v1/invites/{code}/join")
    early = start_daily(mate, *line[:15])["how_far"]
    start_daily(mate, "break", *line[15:])

    set_preferences(page, animation="off")
    page.goto("/daily/today/kings")
    page.get_by_role("combobox", name="Pace bar").select_option(name)
    page.get_by_role("button", name="Start", exact=True).click()
    table = Table(page)
    expect_how_far(page, f"{name} at this time", early)
    faults = accessibility_faults(page)

    furthest = start_daily(page, *line[:30], "break", "resume")["furthest"]
    call_api(page, "PUT", "/api/v1/me/name", {"username": new_name("renamed")})
    page.reload()
    expect_how_far(page, f"{name} at this time", 100)
    table.choose("Game so far")
    assert f"{furthest}% of the way" in shared_with_picture(page, "Share how far")

    start_daily(page, *line[30:])
    page.reload()
    assert "1 break" in shared_with_picture(page, "Share result")
    page.get_by_role("link", name="Side by side").click()
    expect(page.get_by_role("figure").get_by_role("listitem")).to_contain_text(["You", name])
    faults += accessibility_faults(page)
    page.get_by_role("link", name=f"Watch {name}'s win").click()
    Table(page)
    expect(page.get_by_role("figure").get_by_role("listitem")).to_contain_text(["You", name])
    assert faults + accessibility_faults(page) == []
    expect(page.get_by_role("button", name="Race it")).to_have_count(0)
