"""Leagues, as several members see them at once."""

import re

from playwright.sync_api import expect

from tests.support.api import PASSWORD
from tests.support.pages import (
    CLIPBOARD,
    PHONE,
    call_api,
    follow,
    names_in,
    play_todays_board,
    press,
    see,
    shared_by,
    sign_up,
    submit,
)

NAME = "<b>Pals</b> & =1+1"


def test_two_players_share_a_league_until_one_is_removed(new_page, new_name, history):
    ann, bob, outsider = new_page(**CLIPBOARD), new_page(**PHONE), new_page()
    ann_name, bob_name = new_name("ann"), new_name("bob")
    sign_up(outsider, new_name())
    play_todays_board(outsider, history.line)

    sign_up(ann, ann_name)
    ann.goto("/leagues")
    submit(ann, "Create league", name=NAME)
    expect(ann.get_by_role("heading", level=1)).to_have_text(NAME)
    invitation = shared_by(ann, "Share link").split()[-1]
    league = ann.url

    bob.goto(invitation)
    expect(bob.get_by_role("heading", level=1)).to_have_text(NAME)
    see(bob, f"With {ann_name}.")
    follow(bob, "Sign up to join")
    submit(bob, "Sign up", username=bob_name, password=PASSWORD)
    see(bob, "2 members")

    play_todays_board(ann, history.line)
    ann.goto("/daily/today/kings/leaderboard")
    ann.get_by_label("League", exact=True).select_option(label=NAME)
    expect(names_in(ann, "Ranked wins")).to_have_text([ann_name])
    see(ann, "Play with friends")
    see(ann, "Public points")
    ann.context.set_offline(True)
    see(ann, "Not updating")
    ann.context.set_offline(False)
    assert shared_by(ann, "Share result").splitlines()[1].endswith(f"#1 in {NAME}")

    bob.goto("/daily/today/kings")
    rivalry = bob.get_by_role("link", name=NAME)
    expect(rivalry).to_contain_text(f"{ann_name} is fastest, with 0:")

    # The open leaderboard picks up the second win by itself.
    won = play_todays_board(bob, history.line)
    either = re.compile(f"^({ann_name}|{bob_name})$")
    expect(names_in(ann, "Ranked wins")).to_have_text([either, either])
    bob.goto(f"/game/{won['id']}")
    is_ahead = names_in(ann, "Ranked wins").first.inner_text() == bob_name
    behind = re.compile(f"#2 by time, .* {ann_name}")
    expect(rivalry).to_contain_text("You are fastest" if is_ahead else behind)
    bob.goto(league)
    expect(names_in(bob, "Points by day")).to_have_text([either, either])
    follow(bob, "More leaderboards")
    expect(names_in(bob, "Leaderboard")).to_have_text([either, either])

    ann.goto(league)
    press(ann, f"Manage {bob_name}")
    press(ann, "Remove from league")
    press(ann, "Remove")
    expect(ann.get_by_role("heading", name="1 member")).to_be_visible()
    see(bob, "There is no such leaderboard")
    expect(names_in(bob, "Leaderboard")).to_have_count(0)
    bob.get_by_label("League", exact=True).select_option("Everyone")
    see(bob, "How points work")
    bob.goto(league)
    see(bob, "You are not in this league")
    bob.goto(invitation)
    see(bob, "no longer valid")

    link = ann.get_by_label("Invitation link")
    before = link.input_value()
    press(ann, "Change link")
    press(ann, "Change")
    expect(link).not_to_have_value(before)
    press(ann, "Leave")
    press(ann, "Leave")
    see(ann, "No leagues yet")


def test_three_members_see_each_others_progress_live(new_page, new_name, history):
    pages = {new_name(stem): new_page() for stem in ("ada", "ben", "cal")}
    (ada_name, ada), (ben_name, ben), (cal_name, cal) = pages.items()
    for name, page in pages.items():
        sign_up(page, name)
    league = call_api(ada, "POST", "/api/v1/leagues", {"name": "Kin", "scoring": "friendly"})
    ada.goto(f"/leagues/{league['id']}")
    for page in (ben, cal):
        call_api(page, "POST", f"/api/v1/invites/{league['invite_code']}/join")
        page.goto(ada.url)

    def row_of(name, page):
        return page.locator(".member").filter(has=page.get_by_role("link", name=name, exact=True))

    def all_see(name, words):
        for page in pages.values():
            expect(row_of(name, page)).to_contain_text(words)

    def act(page, game, *actions):
        body = {"version": game["version"], "actions": actions}
        return call_api(page, "POST", f"/api/v1/games/{game['id']}/actions", body)

    all_see(cal_name, "Not played yet")
    half = len(history.line) // 2
    game = play_todays_board(ben, history.line[:3])
    all_see(ben_name, f"Playing, at {game['furthest']}%")
    game = act(ben, game, *history.line[3:half])
    all_see(ben_name, f"Playing, at {game['furthest']}%")
    game = act(ben, game, "break")
    all_see(ben_name, "On a break")
    play_todays_board(cal, history.line)
    all_see(cal_name, re.compile(r"\+10.*Won 0:"))
    all_see(ada_name, "Not played yet")

    press(ada, f"React to {cal_name}'s game")
    press(ada, "Excellent")
    expect(row_of(cal_name, cal).locator(".reaction")).to_have_text(ada_name)
    expect(row_of(cal_name, ben).get_by_role("button", name="Excellent")).to_have_text("1")

    press(ada, "Name and scoring")
    ada.get_by_label("Moves").check()
    press(ada, "Save")
    see(ben, "Moves scoring")
    all_see(cal_name, f"+{400 - len(history.line)}")

    cal.goto("/")
    glance = cal.get_by_role("link", name="Kin 2 of 3 played")
    expect(glance).to_contain_text("you lead")
    press(ada, f"Manage {ben_name}")
    press(ada, "Remove from league")
    press(ada, "Remove")
    see(ben, "You are not in this league")
    see(cal, "1 of 2 played")
    press(ada, f"Manage {cal_name}")
    press(ada, "Remove from league")
    press(ada, "Remove")
    expect(cal.get_by_text("Your leagues today")).to_have_count(0)
    ben.goto("/calendar")
    expect(ben.locator("[aria-current=date] i")).to_have_text(f"{game['furthest']}%")
    see(ben, "0 days won")
