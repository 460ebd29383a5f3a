from datetime import timedelta

import pytest

from daily.rankings.leaderboard import histogram
from tests.daily.playing import NOON, TODAY, hide, leaderboard, league_of, names, read, result
from tests.support.api import ApiClient

pytestmark = pytest.mark.postgresql


def places(rows):
    return [(row["rank"], row["username"]) for row in rows]


def test_wins_rank_by_time_then_moves_then_finish_then_account(db):
    order = ["fast", "few", "early", "elder", "younger", "slow"]
    signed_up = ["slow", "elder", "younger", "early", "few", "fast"]
    clients = {name: ApiClient.logged_in(name) for name in signed_up}
    later = NOON + timedelta(minutes=1)
    result("slow", 305.001, moves=50)
    result("younger", 305, moves=61, finished_at=later)
    result("elder", 305, moves=61, finished_at=later)
    result("early", 305, moves=61)
    result("few", 305, moves=60, finished_at=later + timedelta(minutes=1))
    result("fast", 304.999, moves=99, finished_at=later + timedelta(minutes=2))
    assert places(leaderboard(clients["slow"])["results"]) == list(enumerate(order, 1))
    assert [leaderboard(clients[name])["me"]["rank"] for name in order] == [1, 2, 3, 4, 5, 6]


def test_pages_and_the_callers_place_cross_bands(ann, guest):
    times = [50, 59.999, 60, 60.001, 69, 500, 3599.999, 3600, 7000, 80_000]
    for n, seconds in reversed(list(enumerate(times, 1))):
        result("ann" if n == 8 else f"p{n}", seconds)
    pages = [leaderboard(guest, page=page, page_size=3) for page in range(1, 6)]
    assert [[row["rank"] for row in page["results"]] for page in pages] == [
        *([1, 2, 3], [4, 5, 6], [7, 8, 9], [10], [])
    ]
    assert [row["elapsed_ms"] / 1000 for page in pages for row in page["results"]] == times
    assert (pages[0]["count"], pages[0]["me"], pages[0]["neighbours"]) == (10, None, [])

    mine = leaderboard(ann, page_size=3)
    assert (mine["me"]["rank"], mine["me"]["percentile"]) == (8, 22)
    assert places(mine["neighbours"]) == [(6, "p6"), (7, "p7"), (8, "ann"), (9, "p9"), (10, "p10")]
    assert sum(bar["count"] for bar in mine["histogram"]) == 10


def test_the_percentile_runs_from_first_to_last_and_needs_a_rival(ann, bob):
    result("ann", 100)
    assert leaderboard(ann)["me"]["percentile"] is None
    result("bob", 200)
    assert [leaderboard(client)["me"]["percentile"] for client in (ann, bob)] == [100, 0]


def test_a_quiet_board_shows_the_callers_earlier_results(ann, clock, settings):
    settings.YUKON_DAILY_VARIANTS = ["kings", "hard"]
    result("ann", 999, variant="hard")
    for seconds in range(101, 110):
        result("ann", seconds)
        clock.advance(days=1)
    board = leaderboard(ann)
    assert board["me"] is None
    assert [row["elapsed_ms"] // 1000 for row in board["recent"]] == [*range(109, 102, -1)]
    assert leaderboard(ann, TODAY)["recent"] == []


@pytest.mark.parametrize("hides_first", [True, False])
@pytest.mark.parametrize("path", ["daily/today/kings/leaderboard", "standings"])
def test_a_player_off_public_boards_is_seen_by_themselves_and_their_league(
    ann, bob, path, hides_first
):
    league = league_of(ann, bob)
    hide(ann, hides_first)
    for name, seconds in (("cyd", 100), ("ann", 200), ("bob", 300)):
        result(name, seconds)
    hide(ann)

    public = read(bob, path)
    assert places(public["results"]) == places(public["neighbours"]) == [(1, "cyd"), (2, "bob")]
    assert (public["count"], public["me"]["rank"]) == (2, 2)
    me = read(ann, path)["me"]
    assert (me["rank"], me["listed"]) == (2, False)
    assert places(read(bob, path, league=league["id"])["results"]) == [(1, "ann"), (2, "bob")]

    hide(ann, False)
    assert names(read(bob, path)["results"]) == ["cyd", "ann", "bob"]


@pytest.mark.parametrize(
    ("bands", "bars"),
    [
        ({}, []),
        ({300: 1}, [(300, 310, 1)]),
        ({60: 2, 80: 1}, [(60, 70, 2), (70, 80, 0), (80, 90, 1)]),
        ({60: 30, 70: 8, 900: 1, 3600: 1}, [(60, 70, 30), (70, 80, 8), (80, None, 2)]),
        ({3600: 2}, [(3600, None, 2)]),
    ],
)
def test_the_histogram_has_round_bars_and_folds_in_the_slowest(bands, bars):
    found = histogram({1000 * seconds: size for seconds, size in bands.items()})
    assert [
        (bar["from_ms"] / 1000, bar["to_ms"] and bar["to_ms"] / 1000, bar["count"]) for bar in found
    ] == bars


def test_the_histogram_of_any_spread_has_few_bars_and_loses_nobody():
    for slowest in range(10_000, 3_620_000, 10_000):
        bands = dict.fromkeys(range(slowest // 70_000 * 10_000, slowest, 10_000), 1)
        bars = histogram(bands)
        assert len(bars) <= 16
        assert sum(bar["count"] for bar in bars) == len(bands)
