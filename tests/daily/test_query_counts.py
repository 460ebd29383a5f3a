from django.db import connection
from django.test.utils import CaptureQueriesContext

from daily import moderation, scheduling
from daily.export import player_data
from daily.leagues import membership
from daily.models import Board
from tests.daily.playing import league_of, player_named, read, result


def queries(call):
    with CaptureQueriesContext(connection) as captured:
        call()
    return len(captured)


def test_no_count_of_queries_grows_with_players_days_or_leagues(ann, clock):
    league = league_of(ann)
    narrowed = {"league": league["id"]}

    def grow(days, rivals):
        for _ in range(days):
            clock.advance(days=1)
            result("ann", 300)
            league_of(ann)
        for n in range(rivals):
            result(f"rival{n}", 100 + 37 * n, assisted=n % 4 == 1)
            membership.join(player_named(f"rival{n}"), league["invite_code"])

    def count_all():
        paths = ["daily", "daily/today/kings", "calendar", "leagues", f"leagues/{league['id']}"]
        paths += [f"invites/{league['invite_code']}", "players/ann"]
        parts = ("days/today", "weeks/today", "head-to-head")
        paths += [f"leagues/{league['id']}/{part}" for part in parts]
        counts = {path: queries(lambda path=path: read(ann, path)) for path in paths}
        for path in ("daily/today/kings/leaderboard", "standings"):
            counts[path] = queries(lambda path=path: read(ann, path))
            counts[path, "league"] = queries(lambda path=path: read(ann, path, **narrowed))
        counts["export"] = queries(lambda: player_data(ann.player))
        counts["ban"] = queries(lambda: moderation.ban(ann.user))
        counts["unban"] = queries(lambda: moderation.unban(ann.user))
        ann.force_login(ann.user)
        counts["void"] = queries(lambda: scheduling.void(Board.objects.latest("date")))
        return counts

    grow(days=2, rivals=2)
    few = count_all()
    grow(days=7, rivals=12)
    assert count_all() == few
