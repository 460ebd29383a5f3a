import re
from datetime import date, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.site.steps import (
    CLIPBOARD,
    follow,
    log_in,
    names_in,
    play_todays_board,
    press,
    see,
    shared_by,
    submit,
)
from tests.support.api import PASSWORD
from tests.support.pages import call_api, sign_up

GAME = re.compile("/game/")
ONE_MOVE = "KS QS / KH / KD / KC / - / - / -"


def today(page):
    return call_api(page, "GET", "/api/v1/daily")


def heading_of(day):
    day = date.fromisoformat(day)
    return f"{day:%A} {day.day} {day:%B}"


def test_a_board_link_survives_a_sign_up_and_only_start_starts_the_clock(page, new_name):
    page.goto("/daily/today/kings")
    dated = f"/daily/{today(page)['date']}/kings"
    expect(page).to_have_url(dated)
    follow(page, "Sign up to play")
    submit(page, "Sign up", username=new_name(), password=PASSWORD)
    expect(page).to_have_url(dated)
    for words in ["One timed game", "Undo is free", "Two breaks", "Hints unrank", "practice deal"]:
        see(page, words)
    assert today(page)["boards"][0]["me"] is None

    press(page, "Start")
    expect(page).to_have_url(GAME)
    game = page.url
    page.go_back()
    follow(page, "Continue")
    expect(page).to_have_url(game)


def test_start_does_not_begin_an_unranked_game_after_midnight_has_passed(page, new_name):
    sign_up(page, new_name())
    board = today(page)["boards"][0]
    address = f"/daily/{board['date']}/kings"
    page.goto(address)
    see(page, "One timed game")

    def answer(route):
        """The day ends at the press, and not at a load that the live stream asked for."""
        route.fulfill(json=board | {"is_today": not page.evaluate("window.wasPressed")})

    page.evaluate("addEventListener('click', () => { window.wasPressed = true })")
    page.route(f"/api/v1{address}", answer)
    press(page, "Start")
    expect(page.get_by_role("button", name="Play unranked")).to_be_visible()
    assert today(page)["boards"][0]["me"] is None


@pytest.mark.parametrize(("days", "zone"), [(1, "Pacific/Kiritimati"), (-1, "Pacific/Pago_Pago")])
def test_a_device_whose_clock_is_a_day_off_shows_the_same_board_and_countdown(new_page, days, zone):
    page = new_page(timezone_id=zone)
    before = today(page)
    page.clock.set_system_time(datetime.fromisoformat(before["now"]) + timedelta(days=days))
    page.goto("/")
    expect(page.get_by_role("heading", level=1)).to_have_text(heading_of(before["date"]))

    parts = reversed(page.get_by_role("timer").inner_text().split(":"))
    shown = sum(int(part) * 60**place for place, part in enumerate(parts))
    earliest, latest = (
        (datetime.fromisoformat(reply["ends_at"]) - datetime.fromisoformat(reply["now"])).seconds
        for reply in (today(page), before)
    )
    assert earliest - 1 <= shown <= latest + 1


def test_a_win_shows_its_place_and_streak_and_shares_no_card(new_page, new_name, history, site):
    page = new_page(**CLIPBOARD)
    sign_up(page, new_name())
    game = play_todays_board(page, history.line)
    page.goto(f"/game/{game['id']}")
    see(page, "1-day streak")
    expect(page.get_by_text(re.compile(r"#\d+ on the board"))).to_be_visible()
    skill = page.locator(".end-panel dl > div", has_text="Skill").locator("dd").inner_text()

    heading, result, *_, link = shared_by(page, "Share result").splitlines()
    assert re.fullmatch(r"Yukon Kings · \d+ \w+ \d{4} · \w+", heading)
    assert re.fullmatch(rf"♠ \d+:\d\d · {len(history.line)} moves · skill {skill} · #\d+", result)
    assert link.startswith(f"{site.url}/daily/{game['daily']['date']}/kings?by=player")
    page.goto("/profile")
    see(page, f"{skill} in your first scored game.")


def test_a_held_win_tells_its_player_and_takes_no_place(page, new_name, history, site):
    name = new_name()
    sign_up(page, name)
    game = play_todays_board(page, history.line)
    # This site holds no win by itself, since the tests play faster than a person.
    site.call("tests.browser.site.site_data.hold_win", game["id"])
    for path in (f"/game/{game['id']}", f"/daily/{game['daily']['date']}/kings/leaderboard"):
        page.goto(path)
        see(page, "Held for review.")
    expect(names_in(page, "Ranked wins").filter(has_text=name)).to_have_count(0)


def test_the_slowest_winner_finds_their_place_below_the_top_and_in_the_histogram(page, history):
    log_in(page, history.slowest)
    page.goto(f"/daily/{history.date}/kings/leaderboard")
    ranked = page.get_by_role("table", name="Ranked wins")
    see(page, "Around you")
    expect(ranked.get_by_role("row").last).to_contain_text(f"11{history.slowest}You7:00")
    expect(names_in(page, "Assisted wins")).to_have_text(["veteran-k"])
    bars = page.get_by_role("list", name="Wins by time").get_by_role("listitem")
    expect(bars.filter(has_text="You")).to_contain_text("7:00 to")

    press(page, "Next page")
    expect(names_in(page, "Ranked wins")).to_have_text([history.slowest])
    page.reload()
    see(page, "Page 2 of 2")


def test_a_past_board_offers_todays_its_replays_and_an_unranked_game(page, history):
    page.goto(f"/calendar?month={history.date[:7]}")
    follow(page, heading_of(history.date))
    offer = page.get_by_role("link", name="Play today's board")
    expect(offer).to_have_attribute("href", f"/daily/{today(page)['date']}/kings")

    follow(page, "Leaderboard")
    follow(page, "Watch veteran-a's win")
    see(page, "2:30")
    see(page, "Race it")
    expect(page.get_by_role("slider")).to_be_visible()
    page.go_back()
    follow(page, "Watch the solver's line")
    expect(page.get_by_role("slider")).to_be_visible()

    page.goto(f"/daily/{history.date}/kings")
    press(page, "Play unranked")
    expect(page).to_have_url(GAME)


def test_the_home_page_deals_the_chosen_grade_or_a_plain_shuffle(page):
    def options():
        with page.expect_request(lambda request: request.method == "POST") as dealing:
            follow(page, "Build four runs")
        expect(page).to_have_url(GAME)
        page.go_back()
        return dealing.value.post_data_json

    page.goto("/")
    page.get_by_label("Fierce").check()
    assert options() == {"variant": "kings", "winnable": True, "grade": "hard", "fair": True}
    page.get_by_role("switch", name="Winnable deals").uncheck()
    assert options() == {"variant": "kings"}


def test_the_home_page_can_continue_every_game_and_offers_played_ones_first(page):
    played = call_api(page, "POST", "/api/v1/games", {"variant": "easy", "position": ONE_MOVE})
    call_api(
        page, "POST", f"/api/v1/games/{played['id']}/actions", {"version": 0, "actions": ["QS-F"]}
    )
    for _ in range(11):
        call_api(page, "POST", "/api/v1/games", {"variant": "kings"})
    page.goto("/")
    offers = page.get_by_role("link", name="Continue")
    expect(offers).to_have_count(2)
    expect(offers.first).to_have_attribute("href", f"/game/{played['id']}")
    press(page, "Show all 12")
    expect(offers).to_have_count(10)
    press(page, "Next page")
    expect(offers).to_have_count(2)


def test_the_days_of_a_leaderboard_lead_only_to_boards(page, history):
    page.goto("/daily/today/kings/leaderboard")
    press(page, "Previous day")
    expect(page.get_by_role("heading", level=1)).to_have_text(heading_of(history.date))
    expect(page.get_by_role("button", name="Next day")).to_be_enabled()
    expect(page.get_by_role("button", name="Previous day")).to_be_disabled()


def test_a_late_win_is_flagged_apart_and_a_day_won_in_the_other_game_shows(
    new_page, new_name, history, site
):
    page, name = new_page(**CLIPBOARD), new_name()
    sign_up(page, name)
    site.call("tests.browser.site.site_data.win_late", name, history.date)
    play_todays_board(page, history.line)
    page.goto(f"/calendar?month={history.date[:7]}")
    expect(page.get_by_role("link", name=heading_of(history.date))).to_contain_text("Late win")
    follow(page, heading_of(history.date))
    assert shared_by(page, "Share result").splitlines()[1].endswith(" · unranked")

    page.goto("/calendar?variant=hard")
    expect(page.locator("[aria-current=date]")).to_contain_text("Other game won")
