"""A daily board, from its link to the leaderboard."""

import re

from PIL import Image
from playwright.sync_api import expect

from tests.browser.table_driver import Table, set_preferences
from tests.support.api import PASSWORD
from tests.support.pages import (
    CLIPBOARD,
    PHONE,
    accessibility_faults,
    call_api,
    come_back_to,
    follow,
    play_todays_board,
    press,
    see,
    shared_by,
    sign_up,
    submit,
)
from tests.support.servers import wait_until

# A headless browser has none. This one takes only pictures, so that text is copied.
SHARE_SHEET = """
    navigator.canShare = () => true;
    navigator.share = async ({ files }) => { [window.shared] = files; };
"""


def act(page, game, *actions):
    body = {"version": game["version"], "actions": actions}
    return call_api(page, "POST", f"/api/v1/games/{game['id']}/actions", body)


def shared_with_picture(page, button):
    """The picture joins the text once it has loaded."""

    def copy():
        text = shared_by(page, button)
        return re.search("\n[🟩🟨🟥⬛]{10}\n", text) and text

    return wait_until(copy, "a picture in the shared text")


def test_a_newcomer_signs_up_keeps_pace_with_a_league_mate_wins_and_shares(
    new_page, new_name, history, site
):
    line, name, rival = history.line, new_name("dawson"), new_name("pacer")
    mate, page = new_page(), new_page(**PHONE, **CLIPBOARD)
    sign_up(mate, rival)
    code = call_api(mate, "POST", "/api/v1/leagues", {"name": "Pace"})["invite_code"]
    early = play_todays_board(mate, line[:15])
    act(mate, early, "break", *line[15:])

    page.add_init_script(SHARE_SHEET)
    set_preferences(page, animation="off")
    page.goto("/daily/today/kings")
    follow(page, "Sign up to play")
    submit(page, "Sign up", username=new_name(), password=PASSWORD)
    see(page, "You get one game")
    call_api(page, "POST", f"/api/v1/invites/{code}/join")
    come_back_to(page)
    page.get_by_role("combobox", name="Compare while you play").select_option(rival)
    assert call_api(page, "GET", "/api/v1/daily")["boards"][0]["me"] is None
    press(page, "Start")
    table = Table(page)
    pace = page.get_by_role("progressbar", name=f"{rival} at this time")
    expect(pace).to_have_attribute("aria-valuenow", str(early["how_far"]))
    faults = accessibility_faults(page)

    table.play(*line[:2])
    game = act(page, table.saved_game(2), *line[2:-2], "break", "resume")
    call_api(page, "PUT", "/api/v1/me/name", {"username": name})
    page.reload()
    expect(pace).to_have_attribute("aria-valuenow", "100")
    table.choose("Game so far")
    assert f"{game['furthest']}% of the way" in shared_with_picture(page, "Share how far")
    press(page, "Close")

    table.play(*line[-2:])
    see(page, re.compile(r"#\d+ on the leaderboard"))
    see(page, "1-day streak")
    skill = page.locator(".end-panel dl > div", has_text="Skill").locator("dd").inner_text()
    heading, result, *_, link = shared_with_picture(page, "Share result").splitlines()
    assert re.fullmatch(r"Yukon Kings · \d+ \w+ \d{4} · \w+", heading)
    figures = rf"♠ \d+:\d\d · {len(line)} moves · 1 break · skill {skill} · #\d+"
    assert re.fullmatch(figures, result)
    assert link == f"{site.url}/daily/{game['daily']['date']}/kings?by={name}"
    assert f'og:title" content="{name} won Yukon Kings in' in page.request.get(link).text()

    press(page, "Share as a picture")
    expect(page.get_by_alt_text("Your time")).to_have_js_property("naturalWidth", 1200)
    faults += accessibility_faults(page)
    with page.expect_download() as saving:
        press(page, "Save")
    press(page, "Share")
    page.wait_for_function("() => window.shared")
    assert page.evaluate("shared.size") == saving.value.path().stat().st_size
    assert Image.open(saving.value.path()).size == (1200, 630)

    page.keyboard.press("Escape")
    follow(page, "Compare")
    lines = page.get_by_role("figure").get_by_role("listitem")
    expect(lines).to_contain_text(["You", rival])
    faults += accessibility_faults(page)
    follow(page, f"Watch {rival}'s win")
    Table(page)
    expect(lines).to_contain_text(["You", rival])
    assert faults + accessibility_faults(page) == []
    expect(page.get_by_role("button", name="Race it")).to_have_count(0)

    follow(page, "Back to the leaderboard")
    for winner in (name, rival):
        expect(page.get_by_role("row").filter(has_text=winner).first).to_contain_text(
            str(len(line))
        )
    follow(page, "Profile")
    see(page, f"{skill} in your first scored game.")
    page.goto(f"/daily/{history.date}/kings/leaderboard")
    page.get_by_role("link", name="veteran-a", exact=True).click()
    expect(page.get_by_role("heading", level=1)).to_have_text("veteran-a")
    see(page, "Won 2:30")
