import re

from playwright.sync_api import expect

from tests.browser.table_driver import Table, set_preferences
from tests.support.pages import (
    CLIPBOARD,
    PHONE,
    SMALL_PHONE,
    accessibility_faults,
    call_api,
    come_back_to,
    faults_of,
    follow,
    press,
    see,
    shared_by,
    sign_up,
    submit,
)
from tests.support.servers import wait_until

RESIGN = {"version": 0, "actions": ["resign"]}
SKIP_COUNTDOWN = "tests.support.race_data.skip_countdown"
NOTE_FIRST_TAP = """() => new MutationObserver(() => {
    const footer = document.querySelector(".race-screen:has(.podium) .race-footer");
    if (footer) window.tookTaps ??= getComputedStyle(footer).pointerEvents !== "none";
}).observe(document.body, {childList: true, subtree: true})"""


def player(new_page, name=None, **options):
    page = new_page(reduced_motion="reduce", **options)
    set_preferences(page, seen_intro=True, animation="off", auto_complete=False)
    if name:
        sign_up(page, name)
    return page


def skip_ahead(page, code, moves):
    """Play through the API, as another device of the same player would."""
    game = f"/api/v1/games/{call_api(page, 'GET', f'/api/v1/races/{code}')['game']}"
    version = call_api(page, "GET", game)["version"]
    call_api(page, "POST", f"{game}/actions", {"version": version, "actions": moves})
    return game.removeprefix("/api/v1/games/")


def bar(page, name):
    return page.locator(".race-bar", has_text=name).locator("b")


def test_three_players_race_from_link_to_podium_to_rematch(new_page, new_name, site):
    ann, bob = new_name("ann"), new_name("bob")
    host, friend = player(new_page, ann, **CLIPBOARD), player(new_page, bob)
    guest = player(new_page, **PHONE | {"viewport": SMALL_PHONE})
    host.goto("/")
    press(host, "Start a race")
    link = shared_by(host, "Send link").split()[-1]
    code = link.rpartition("/")[2]

    # Opening a link, as a chat app's preview does, makes no guest and so no game or seat.
    guest.goto("/play/kings")
    expect(guest.get_by_role("button", name="Deal")).to_be_visible()
    guest.goto(link)
    see(guest, "1 of 10")
    assert accessibility_faults(guest) == []
    assert "sessionid" not in {cookie["name"] for cookie in guest.context.cookies()}
    press(guest, "Join the race")
    friend.goto("/races")
    submit(friend, "Join", code=code.lower())
    see(host, "3 of 10")
    host.get_by_label("Moderate").check()
    see(guest, "Classic Yukon · Moderate")
    see(guest, f"Waiting for {ann} to start")
    assert accessibility_faults(guest) + faults_of(host) == []

    press(host, "Start the race")
    see(guest, f"You against {ann} and {bob}")
    *line, last = site.call(SKIP_COUNTDOWN, code)
    tables = [Table(page) for page in (host, friend, guest)]
    assert len({table.position() for table in tables}) == 1
    expect(guest.get_by_role("button", name="Hint")).to_have_count(0)
    assert guest.locator(".screen-heading").bounding_box()["height"] == 46

    # The guest's taps reach the rivals' bars, and a reload returns them to the same game.
    tables[2].play(*line[:6])
    guest.reload()
    tables[2].expect_moves(6)
    friend.locator(".race-strip").press("Enter")
    see(friend, "6 moves")
    friend.keyboard.press("Escape")

    game = skip_ahead(host, code, line)
    expect(bar(guest, ann)).to_have_text(re.compile(r"^[89]\d$"))
    host.goto(f"/game/{game}")
    host.wait_for_url(link)
    Table(host).play(last)
    see(host, "You finished 1st")
    expect(bar(guest, ann)).to_have_text("1st")
    tables[2].expect_said(f"{ann} finished 1st")
    assert accessibility_faults(guest) == []

    press(host, "Watch the others")
    see(host, "Watching")
    tables[2].play(line[6])
    wait_until(lambda: Table(host).position() == tables[2].position(), "the guest's table")
    assert faults_of(host) == []

    tables[1].choose("Resign", "Resign")
    see(friend, "You resigned from this race")
    guest.evaluate(NOTE_FIRST_TAP)
    skip_ahead(guest, code, [*line[7:], last])
    see(host, "You won the race")
    see(guest, "You came 2nd")
    expect(guest.locator(".podium-step")).to_have_count(2)
    # Rematch appears where Undo was.
    assert guest.evaluate("tookTaps") is False
    expect(guest.get_by_role("figure").get_by_role("listitem")).to_have_count(3)
    assert accessibility_faults(guest) + faults_of(host) == []

    follow(friend, f"Replay {ann}'s game")
    expect(friend.get_by_role("slider")).to_be_visible()
    press(guest, "Rematch")
    see(host, "wants a rematch")
    press(host, "Rematch")
    # One who is on another page is not entered. One who goes there now is called back.
    expect(host.get_by_text("You against")).not_to_contain_text(bob)
    follow(guest, "Home")
    see(guest, "Your race has started")
    assert accessibility_faults(guest) == []
    follow(guest, re.compile("^Race$"))
    site.call(SKIP_COUNTDOWN, code)
    again = [Table(page) for page in (host, guest)]
    assert len({table.position() for table in again}) == 1
    again[1].expect_moves(0)

    for page in (guest, host):
        call_api(page, "POST", f"/api/v1/games/{skip_ahead(page, code, [])}/actions", RESIGN)
    see(guest, "Score after 2 races")
    host.goto("/profile")
    expect(host.get_by_role("link", name=re.compile(f"Against .*{bob}"))).to_have_count(1)


def test_a_league_is_told_of_a_race_and_a_player_alone_races_the_computer(new_page, new_name, site):
    host, mate = (player(new_page, new_name(), viewport=SMALL_PHONE) for _ in range(2))
    league = call_api(host, "POST", "/api/v1/leagues", {"name": "Stampeders"})
    call_api(mate, "POST", f"/api/v1/invites/{league['invite_code']}/join")
    mate.goto("/")
    host.goto(f"/leagues/{league['id']}")
    press(host, "Race now")
    see(mate, "A race in Stampeders")
    press(mate, "Join")
    see(host, "2 of 10")
    host.get_by_role("button", name="Remove").click()
    press(host, "Remove")
    see(mate, "The host has removed you")

    mate.goto("/race/222222")
    see(mate, "No such race")
    follow(mate, "Start a race")
    mate.get_by_label("Easy").check()
    mate.get_by_label("Quick").check()
    assert faults_of(mate) == []
    press(mate, "Race it now")
    see(mate, "You against Computer (quick)")
    site.call(SKIP_COUNTDOWN, mate.url.rpartition("/")[2])
    expect(bar(mate, "You")).to_have_text("0")
    expect(bar(mate, "Computer")).to_be_visible()

    mate.context.clear_cookies(name="sessionid")
    come_back_to(mate)
    see(mate, "Your login has ended")
