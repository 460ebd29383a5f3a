import re

from playwright.sync_api import expect

from tests.browser.site.steps import (
    CLIPBOARD,
    come_back_to,
    follow,
    names_in,
    play_todays_board,
    press,
    see,
    shared_by,
    submit,
)
from tests.support.api import PASSWORD
from tests.support.pages import PHONE, sign_up

NAME = "<b>Pals</b> & =1+1"


def test_two_players_share_a_league_until_one_is_removed(new_page, new_name, history):
    ann, bob, outsider = new_page(**CLIPBOARD), new_page(**PHONE), new_page()
    ann_name, bob_name = new_name("ann"), new_name("bob")
    sign_up(outsider, new_name())
    play_todays_board(outsider, history.line)

    sign_up(ann, ann_name)
    ann.clock.install()
    ann.goto("/leagues")
    submit(ann, "Create league", name=NAME)
    expect(ann.get_by_role("heading", level=1)).to_have_text(NAME)
    invitation = shared_by(ann, "Share link").split()[-1]
    league = ann.url

    bob.goto(invitation)
    expect(bob.get_by_role("heading", level=1)).to_have_text(NAME)
    follow(bob, "Sign up to join")
    submit(bob, "Sign up", username=bob_name, password=PASSWORD)
    see(bob, "2 members")

    play_todays_board(ann, history.line)
    ann.goto("/daily/today/kings/leaderboard")
    ann.get_by_label("League", exact=True).select_option(label=NAME)
    expect(names_in(ann, "Ranked wins")).to_have_text([ann_name])
    see(ann, "Better with rivals")
    assert shared_by(ann, "Share result").splitlines()[1].endswith(f"#1 in {NAME}")

    bob.goto("/daily/today/kings")
    rivalry = bob.get_by_role("link", name=NAME)
    expect(rivalry).to_contain_text(f"{ann_name} leads with 0:")

    # The open leaderboard picks up the second win by itself.
    won = play_todays_board(bob, history.line)
    ann.clock.fast_forward(10_000)
    either = re.compile(f"^({ann_name}|{bob_name})$")
    expect(names_in(ann, "Ranked wins")).to_have_text([either, either])
    bob.goto(f"/game/{won['id']}")
    is_ahead = names_in(ann, "Ranked wins").first.inner_text() == bob_name
    expect(rivalry).to_contain_text("You lead" if is_ahead else re.compile(f"#2, .* {ann_name}"))
    bob.goto(league)
    expect(names_in(bob, "Today's times")).to_have_text([either, either])
    follow(bob, "All standings")
    expect(names_in(bob, "Standings")).to_have_text([either, either])

    ann.goto(league)
    press(ann, f"Remove {bob_name}")
    press(ann, "Remove")
    expect(ann.get_by_role("heading", name="1 member")).to_be_visible()
    # The open page finds out as soon as it is looked at again.
    come_back_to(bob)
    see(bob, "There are no such standings")
    expect(names_in(bob, "Standings")).to_have_count(0)
    bob.get_by_label("League", exact=True).select_option("Everyone")
    see(bob, "How points work")
    bob.goto(league)
    see(bob, "You are not in this league")
    bob.goto(invitation)
    see(bob, "no longer valid")

    link = ann.get_by_label("Invitation link")
    before = link.input_value()
    press(ann, "Renew link")
    press(ann, "Renew")
    expect(link).not_to_have_value(before)
    press(ann, "Leave")
    press(ann, "Leave")
    see(ann, "No leagues yet")


def test_a_link_alone_joins_nobody(page, new_name, history):
    sign_up(page, new_name())
    page.goto(f"/join/{history.invite}?join=1")
    expect(page.get_by_role("button", name="Join the league")).to_be_visible()
    follow(page, "Leagues")
    see(page, "No leagues yet")
