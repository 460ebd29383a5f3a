"""No page goes on saying what has stopped being so."""

from datetime import date, datetime, timedelta

from playwright.sync_api import expect

from tests.browser.site.steps import follow, log_in, play_todays_board, press, see, submit
from tests.support.api import PASSWORD
from tests.support.pages import call_api, deal_from_link, sign_up


def test_midnight_ends_what_a_page_said_of_today(page, new_name, history):
    sign_up(page, new_name())
    play_todays_board(page, history.line)
    today = call_api(page, "GET", "/api/v1/daily")
    page.clock.install()
    page.goto("/calendar")
    see(page, "Today is won.")
    see(page, "Next board in")

    # Sleep moves the device's clock and runs no timer, and the network is slow to come back.
    page.context.set_offline(True)
    see(page, "Today is won.")
    page.clock.set_system_time(datetime.fromisoformat(today["ends_at"]) + timedelta(minutes=5))
    see(page, "That didn't load")
    expect(page.get_by_text("Today is won.")).to_have_count(0)
    page.context.set_offline(False)
    see(page, "Your streak")


def test_a_league_page_moves_on_to_the_new_day_by_itself(page, history):
    log_in(page, history.slowest)
    today = call_api(page, "GET", "/api/v1/daily")
    day_before = {
        "date": history.date,
        "ends_at": (datetime.fromisoformat(today["now"]) + timedelta(seconds=20)).isoformat(),
        "boards": [board | {"date": history.date} for board in today["boards"]],
    }
    page.route("/api/v1/daily", lambda route: route.fulfill(json=today | day_before), times=1)
    page.clock.install()
    page.goto(f"/leagues/{history.league}")
    see(page, f"{date.fromisoformat(history.date):%A %-d %B}")
    page.clock.run_for(21_000)
    see(page, f"{date.fromisoformat(today['date']):%A %-d %B}")


def test_tabs_share_a_login_and_a_form_that_came_too_late_says_so(page, new_name):
    first, second = new_name(), new_name()
    other, profile = page.context.new_page(), page.context.new_page()
    profile.goto("/profile")
    see(profile, "You are playing as a guest")
    page.goto("/signup")
    see(page, "Have an account?")
    other.goto("/signup?next=/account")
    submit(other, "Sign up", username=first, password=PASSWORD)
    expect(profile.get_by_role("heading", level=1)).to_have_text(first)

    with page.expect_response("**/auth/signup"):
        submit(page, "Sign up", username=second, password=PASSWORD)
    see(page, f"Another tab has logged in as {first}")
    press(page, "Log out")
    see(other, "You are playing as a guest")
    expect(other.get_by_text("Log in again")).to_have_count(0)
    press(page, "Sign up")
    expect(profile.get_by_role("heading", level=1)).to_have_text(second)


def test_start_with_an_ended_login_offers_to_log_in(page, new_name):
    name = new_name()
    sign_up(page, name)
    day = call_api(page, "GET", "/api/v1/daily")["date"]
    topic = f"board:{day}:kings"
    # Any request still to come would find the ended login before Start does.
    page.route("/api/v1/live*", lambda route: route.fulfill(status=404, json={"topic": topic}))
    page.goto(f"/daily/{day}/kings", wait_until="networkidle")
    expect(page.get_by_role("button", name="Start")).to_be_visible()
    page.context.clear_cookies(name="sessionid")
    press(page, "Start")
    follow(page, "Log in again")
    submit(page, "Log in", username=name, password=PASSWORD)
    expect(page.get_by_role("button", name="Start")).to_be_visible()


def test_a_download_that_fails_says_why(page, new_name):
    sign_up(page, new_name())
    page.goto("/account")
    page.route("/api/v1/me/data", lambda route: route.fulfill(status=500), times=1)
    press(page, "Download my data")
    see(page, "The server is having trouble")
    page.context.clear_cookies(name="sessionid")
    press(page, "Download my data")
    see(page, "You are logged out")


def test_blocked_cookies_are_named(page):
    page.add_init_script("Object.defineProperty(document, 'cookie', { get: () => '' })")
    deal_from_link(page, "/play/kings")
    see(page, "This browser is blocking cookies")


def test_offline_down_and_slow_are_told_apart_and_each_mends_itself(page):
    page.clock.install()
    page.goto("/standings")
    see(page, "How points work")
    notice = page.locator(".connection-notice")

    page.context.set_offline(True)
    expect(notice).to_contain_text("You are offline.")
    page.route("/api/**", lambda route: route.fulfill(status=502, body="<html>"))
    page.context.set_offline(False)
    expect(notice).to_contain_text("The site isn't answering.")
    see(page, "How points work")
    page.unroute("/api/**")
    page.clock.run_for(10_000)
    expect(notice).to_have_count(0)

    held = []
    page.route("/api/v1/standings*", lambda route: held.append(route), times=1)
    page.get_by_label("Period").select_option("Month")
    expect(notice).to_have_text("The site is slow to answer.")
    held[0].continue_()
    expect(notice).to_have_count(0)


def test_a_page_whose_code_failed_offline_opens_once_the_network_is_back(page):
    page.goto("/")
    see(page, "Next board in")
    page.context.set_offline(True)
    follow(page, "Leagues")
    see(page, "This page didn't open")
    press(page, "Try again")
    see(page, "Check your connection")
    page.context.set_offline(False)
    see(page, "Play together, every day")

    page.get_by_role("link", name="Play", exact=True).click()
    see(page, "Next board in")
    page.context.set_offline(True)
    with page.expect_event("requestfailed", lambda request: request.url.endswith(".js")):
        follow(page, "Build four runs")
    expect(page.get_by_role("button", name="Try again")).to_be_visible()
    page.context.set_offline(False)
    page.wait_for_url("/game/*")
