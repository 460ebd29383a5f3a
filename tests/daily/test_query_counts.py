import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.renames import rename
from daily import events, moderation, scheduling
from daily.days import ONE_DAY
from daily.leagues import membership
from daily.models import Board, Entry
from daily.profiles.api import player_data
from tests.daily.playing import hide, league_of, player_named, read, refusal, result

pytestmark = pytest.mark.slow


def queries(call):
    with CaptureQueriesContext(connection) as captured:
        call()
    return len(captured)


def test_no_count_of_queries_grows_with_players_days_or_leagues(ann, clock):
    league = league_of(ann)
    narrowed = {"league": league["id"]}
    plan = {"name": "Year", "first_day": "2027-01-01", "last_day": "2027-12-31", "best_days": 5}
    season = ann.post_json(f"/api/v1/leagues/{league['id']}/seasons", plan).json()["id"]
    wall = ann.send("PUT", f"/api/v1/leagues/{league['id']}/wall", {}).json()["wall_code"]

    def grow(days, rivals):
        for _ in range(days):
            clock.advance(days=1)
            result("ann", 300)
            result("cal", 300)
            league_of(ann)
        for n in range(rivals):
            result(f"rival{n}", 100 + 37 * n, assisted=n % 4 == 1)
            membership.join(player_named(f"rival{n}"), league["invite_code"])

    def count_all():
        paths = ["daily", "daily/today/kings", "calendar", "leagues", f"leagues/{league['id']}"]
        paths += [f"invites/{league['invite_code']}", "players/ann", f"walls/{wall}"]
        parts = ("days/today", "weeks/today", "head-to-head", f"seasons/{season}")
        paths += [f"leagues/{league['id']}/{part}" for part in parts]
        counts = {path: queries(lambda path=path: read(ann, path)) for path in paths}
        for path in ("daily/today/kings/leaderboard", "standings"):
            counts[path] = queries(lambda path=path: read(ann, path))
            counts[path, "league"] = queries(lambda path=path: read(ann, path, **narrowed))
        counts["export"] = queries(lambda: player_data(ann.player))
        # Of a player in no league, since a ban renews each league's invitation.
        cal = player_named("cal").user
        counts["ban"] = queries(lambda: moderation.ban(cal))
        counts["unban"] = queries(lambda: moderation.unban(cal))
        counts["void"] = queries(lambda: scheduling.void(Board.objects.latest("date")))
        return counts

    grow(days=3, rivals=2)
    # So that both rounds have an unranked result.
    scheduling.void(Board.objects.earliest("date"))
    few = count_all()
    grow(days=7, rivals=12)
    assert count_all() == few


def test_a_change_to_a_whole_history_builds_no_entry_and_tells_only_the_latest_boards(
    ann, clock, published, monkeypatch
):
    monkeypatch.setattr(events, "BOARDS_ANNOUNCED", 2)
    for _ in range(4):
        clock.advance(days=1)
        today = result("ann", 300).board.date
    latest = {f"board:{day}:kings" for day in (today, today - ONE_DAY)}
    monkeypatch.setattr(Entry, "from_db", None)

    for change in (
        lambda: hide(ann),
        lambda: hide(ann, False),
        lambda: moderation.ban(ann.user),
        lambda: moderation.unban(ann.user),
        lambda: rename(ann.user, "annie"),
    ):
        told = [topic for topic, _ in published(change) if topic.startswith("board:")]
        assert sorted(told) == sorted(latest)


def test_returning_to_public_boards_is_limited_and_hiding_is_not(ann, settings):
    settings.YUKON_RATE_LIMITS = True
    for _ in range(3):
        hide(ann)
        hide(ann, False)
    hide(ann)
    assert refusal(ann.send("PATCH", "/api/v1/me", {"listed": True})) == (429, "rate_limited")
    assert read(ann, "me")["listed"] is False
