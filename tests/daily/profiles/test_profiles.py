import pytest

from daily import moderation
from daily.profiles.api import player_data
from daily.profiles.streaks import MEDAL_DAYS
from tests.daily.playing import get_as_far, hide, league_of, read, refusal, result

pytestmark = pytest.mark.postgresql


def test_a_profile_shows_the_streak_and_the_results_that_are_not_in_doubt(ann, guest, clock):
    moderation.disqualify(result("ann", 100), "Scripted.")
    for seconds in (1, 300):
        clock.advance(days=1)
        result("ann", seconds)
    clock.advance(days=1)
    game = get_as_far(ann, 10)

    profile = read(guest, "players/ann")
    assert (profile["streak"]["current"], profile["boards_won"]) == (2, 2)
    assert [(one["state"], one["how_far"], one["elapsed_ms"]) for one in profile["recent"]] == [
        ("playing", game["how_far"], None),
        ("ranked", 100, 300_000),
    ]


def test_who_stays_off_public_boards_or_is_banned_has_no_profile(ann, bob, guest):
    league_of(ann, bob)
    hide(ann)
    missing = guest.get("/api/v1/players/nobody").json()
    assert bob.get("/api/v1/players/ann").json() == missing
    assert read(ann, "players/ann")["username"] == "ann"
    moderation.ban(bob.user)
    for name in ("ann", "bob", "a%00b", "%ED%A0%80", "x" * 3000):
        assert refusal(guest.get(f"/api/v1/players/{name}")) == (404, "not_found")


def test_a_month_earns_a_medal_by_its_days_won(ann, guest, clock, settings):
    settings.YUKON_DAILY_VARIANTS = ["kings", "hard"]
    clock.set("2027-03-25 12:00")
    result("ann", 300, variant="hard")
    for _ in range(MEDAL_DAYS["bronze"] - 1):
        result("ann", 300, assisted=True)
        clock.advance(days=1)
    assert read(ann, "calendar")["won"] == {"month": "2027-03", "days_won": 6, "medal": None}
    last = result("ann", 300)
    clock.advance(days=1)
    result("ann", 300)

    march = {"month": "2027-03", "days_won": 7, "medal": "bronze"}
    assert read(ann, "calendar", month="2027-03")["won"] == march
    assert read(guest, "players/ann")["medals"] == player_data(ann.player)["medals"] == [march]
    assert read(guest, "calendar")["won"] is None
    moderation.disqualify(last, "Scripted.")
    assert read(guest, "players/ann")["medals"] == []
