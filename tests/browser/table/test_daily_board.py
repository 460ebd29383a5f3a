import re

from playwright.sync_api import expect

from tests.browser.table.positions import winning_line
from tests.browser.table_driver import Table, set_preferences
from tests.support.api import PASSWORD
from tests.support.pages import PHONE, call_api, sign_up


def todays_deal(site):
    return site.yukon("deals", "export", "--variant", "kings", "--date", "today").strip()


def test_two_players_sign_up_win_todays_board_and_meet_on_the_leaderboard(site, new_page, new_name):
    line = winning_line("kings", todays_deal(site))
    names = [new_name("klondike"), new_name("dawson")]
    for name, device in zip(names, [{}, PHONE], strict=True):
        page = new_page(**device)
        set_preferences(page, animation="off", sound=False)
        page.goto("/daily/today/kings")
        page.get_by_role("link", name="Sign up to play").click()
        page.locator("[name=username]").fill(name)
        page.locator("[name=password]").fill(PASSWORD)
        page.keyboard.press("Enter")
        page.get_by_role("button", name="Start", exact=True).click()
        table = Table(page)
        # A newcomer's pointers never run on a daily clock, and nor can that be stopped.
        expect(page.locator(".dock")).to_have_count(0)
        expect(table.button("Pause")).to_have_count(0)
        table.play(*line)
        expect(table.notice("You won")).to_contain_text(re.compile(r"#\d+"))

    page.get_by_role("link", name="Leaderboard").click()
    for name in names:
        expect(page.get_by_role("row").filter(has_text=name).first).to_contain_text(str(len(line)))


def test_help_in_a_daily_game_asks_first_and_declining_keeps_the_rank(page, new_name):
    sign_up(page, new_name())
    game = call_api(page, "POST", "/api/v1/daily/today/kings/play")
    set_preferences(page, live_verdict=True)
    page.goto(f"/game/{game['id']}")
    table = Table(page)
    page.keyboard.press("h")
    question = page.get_by_role("dialog", name="lose your rank")
    expect(question).to_contain_text("counts for your streak")
    page.keyboard.press("Enter")
    expect(question).to_have_count(0)
    assert not table.game()["assisted"]

    page.keyboard.press("h")
    table.button("Take help").click()
    expect(page.locator(".card.lit")).to_have_count(1)
    assert table.game()["assisted"]


def test_help_in_a_daily_game_that_is_already_unranked_promises_nothing(page, new_name):
    sign_up(page, new_name())
    game = call_api(page, "POST", "/api/v1/daily/today/kings/play")
    board = call_api(page, "GET", "/api/v1/daily/today/kings")
    # A game can be begun late only in the hour after midnight.
    board["me"] |= {"late": True, "reason": "It was begun after the board's day."}
    page.route("**/api/v1/daily/*/kings", lambda route: route.fulfill(json=board))
    page.goto(f"/game/{game['id']}")
    Table(page).button("Hint").click()
    expect(page.get_by_role("dialog")).to_contain_text("already unranked")
    expect(page.get_by_role("dialog")).not_to_contain_text(re.compile("streak|lose your rank"))


def test_a_daily_won_offline_says_that_its_clock_runs_until_the_win_arrives(site, page, new_name):
    *moves, last = winning_line("kings", todays_deal(site))
    sign_up(page, new_name())
    game = call_api(page, "POST", "/api/v1/daily/today/kings/play")
    call_api(page, "POST", f"/api/v1/games/{game['id']}/actions", {"version": 0, "actions": moves})
    set_preferences(page, animation="off")
    page.goto(f"/game/{game['id']}")
    table = Table(page)
    page.context.set_offline(True)
    table.play(last)
    expect(table.notice("You won")).to_contain_text("runs until the win reaches the site")
    later = table.seconds_shown() + 2
    table.wait_for_clock(later)
    page.context.set_offline(False)
    assert table.saved_game(len(moves) + 1)["elapsed_ms"] >= later * 1000


def test_a_daily_impasse_says_the_board_can_be_won_and_warns_before_a_rescue(page, new_name):
    sign_up(page, new_name())
    game = call_api(page, "POST", "/api/v1/daily/today/kings/play")
    # Today's deal is random, and careless play may win it, so the impasse is put into the reply.
    page.route(
        f"**/api/v1/games/{game['id']}",
        lambda route: route.fulfill(json=game | {"circling": True, "depth": 1}),
    )
    page.goto(f"/game/{game['id']}")
    table = Table(page)
    expect(table.notice("No useful moves left")).to_contain_text("This board can be won")
    expect(table.notice("No useful moves left").locator(".primary")).to_have_text(
        "Back to my last choice"
    )
    table.button("Show where I went wrong").click()
    expect(page.get_by_role("dialog")).to_contain_text("unranks")
