"""A league's seasons, from their first day to the table that is kept."""

import csv
from datetime import timedelta

import pytest
from django.core.cache import cache

from accounts.players import delete_user
from daily import moderation, scheduling
from daily.leagues import membership
from daily.leagues.scores import pack, points_of, unpack
from daily.leagues.seasons.schedule import advance_seasons
from daily.models import Board
from daily.profiles.api import player_data
from tests.daily.playing import TODAY, get_as_far, league_of, player_named, read, refusal, result

pytestmark = pytest.mark.postgresql


@pytest.fixture
def league(ann, bob):
    return league_of(ann, bob)


def day(offset):
    return str(TODAY + timedelta(days=offset))


def plan(client, league, first=0, last=2, **fields):
    body = {"name": "Spring", "first_day": day(first), "last_day": day(last), **fields}
    return client.post_json(f"/api/v1/leagues/{league['id']}/seasons", body)


def season_of(client, league, *days, **fields):
    """Its path."""
    made = plan(client, league, *days, **fields)
    assert made.status_code == 201, made.content
    return f"leagues/{league['id']}/seasons/{made.json()['id']}"


def table(client, season, *fields):
    rows = read(client, season)["table"]
    return [tuple(row[key] for key in ("rank", "username", "points", *fields)) for row in rows]


def seasons(client, league):
    return read(client, f"leagues/{league['id']}/seasons")["results"]


def choose(owner, league, **choices):
    assert owner.send("PATCH", f"/api/v1/leagues/{league['id']}", choices).status_code == 200


def join(league, *names):
    for name in names:
        membership.join(player_named(name), league["invite_code"])


def test_packed_scores_add_and_compare_as_their_parts_do():
    best_first = [(11, 0, 0), (10, 2, 10**12), (10, 1, 5), (10, 1, 6), (10, 0, 0), (0, 0, 0)]
    packed = [pack(*score) for score in best_first]
    assert sorted(set(packed), reverse=True) == packed
    assert [unpack(one) for one in packed] == best_first
    assert [points_of(one) for one in packed] == [11, 10, 10, 10, 10, 0]
    assert unpack(sum(packed)) == (51, 4, 10**12 + 11)


def test_only_the_best_days_inside_the_season_count(ann, league, clock):
    season = season_of(ann, league, 1, 3, best_days=2)
    for anns, bobs in ((100, 100), (600, 300), (200, None), (400, 200), (100, 100)):
        result("ann", anns)
        if bobs:
            result("bob", bobs)
        read(ann, season)
        clock.advance(days=1)
    assert table(ann, season, "wins", "effort", "days_scored") == [
        (1, "bob", 390, 2, 500_000, 2),
        (2, "ann", 380, 2, 600_000, 3),
    ]
    days = read(ann, f"{season}/members/ann")["results"]
    assert [tuple(one.values()) for one in days] == [
        (day(1), 160, False),
        (day(2), 200, True),
        (day(3), 180, True),
    ]
    assert refusal(ann.get(f"/api/v1/{season}/members/zed")) == (404, "not_found")


def test_ties_go_to_more_ranked_wins_then_less_time_and_are_else_shared(ann, bob, league, clock):
    choose(ann, league, scoring="friendly")
    join(league, "cyd", "dee", "eve", "fay")
    season = season_of(ann, league)
    for name, seconds in (("ann", 300), ("cyd", 200), ("dee", 300)):
        result(name, seconds)
    for _ in range(2):
        get_as_far(bob, 90)
        clock.advance(days=1)
    assert table(ann, season, "tie") == [
        (1, "cyd", 10, None),
        (2, "ann", 10, "time"),
        (2, "dee", 10, "shared"),
        (4, "bob", 10, "wins"),
        (5, "eve", 0, None),
        (5, "fay", 0, None),
    ]


def test_moves_break_a_tie_in_a_moves_league(ann, league):
    choose(ann, league, scoring="moves")
    result("ann", 400, moves=320)
    result("bob", 900, moves=310)
    assert table(ann, season_of(ann, league), "effort", "tie") == [
        (1, "bob", 100, 310, None),
        (2, "ann", 100, 320, "moves"),
    ]


def test_of_days_with_equal_points_the_quicker_counts(ann, league, clock):
    choose(ann, league, scoring="friendly")
    for seconds in (500, 200, 300):
        result("ann", seconds)
        clock.advance(days=1)
    season = season_of(ann, league, best_days=1)
    assert table(ann, season, "effort")[0] == (1, "ann", 10, 200_000)
    counts = [one["counts"] for one in read(ann, f"{season}/members/ann")["results"]]
    assert counts == [False, True, False]


def test_it_has_a_champion_once_its_last_board_closes(ann, league, clock):
    season = season_of(ann, league, 0, 0)
    result("bob", 300)
    clock.set(f"{day(1)} 00:59")
    assert (read(ann, season)["is_over"], read(ann, season)["champions"]) == (False, [])
    clock.advance(minutes=1)
    assert (read(ann, season)["is_over"], read(ann, season)["champions"]) == (True, ["bob"])
    assert read(ann, season_of(ann, league, -9, -2))["champions"] == []


@pytest.mark.parametrize("first_change", ["scoring", "join", "leave"])
def test_no_later_change_to_the_league_alters_its_table(ann, bob, league, clock, first_change):
    season = season_of(ann, league, 0, 0)
    for name, seconds in (("ann", 300), ("bob", 200), ("cyd", 100)):
        result(name, seconds)
    clock.advance(days=1)
    changes = {
        "scoring": lambda: choose(ann, league, scoring="friendly", variant="hard"),
        "join": lambda: join(league, "cyd"),
        "leave": lambda: bob.post_json(f"/api/v1/leagues/{league['id']}/leave"),
    }
    for change in (changes.pop(first_change), *changes.values()):
        change()
    assert table(ann, season) == [(1, "bob", 200), (2, "ann", 190)]
    assert (read(ann, season)["scoring"], read(ann, season)["variant"]) == ("time", None)
    assert player_data(bob.player)["seasons"][0]["name"] == "Spring"


@pytest.mark.parametrize("last_day", [1, 9])
def test_moderation_alters_closed_days_at_once(ann, bob, league, clock, last_day):
    choose(ann, league, scoring="moves")
    season = season_of(ann, league, 0, last_day)
    first = result("bob", 200, moves=100)
    result("ann", 300, moves=200)
    clock.advance(days=1)
    result("bob", 200, moves=250)
    clock.advance(days=1)

    def points():
        found = {name: points for _, name, points in table(ann, season) if points}
        all_time = read(ann, "standings", league=league["id"], period="all")["results"]
        assert {row["username"]: row["points"] for row in all_time} == found
        return found

    assert points() == {"bob": 450, "ann": 200}
    moderation.disqualify(first, "Scripted.")
    assert points() == {"bob": 150, "ann": 200}
    moderation.reinstate(first)
    assert points() == {"bob": 450, "ann": 200}
    moderation.ban(bob.user)
    moderation.disqualify(first, "Scripted.")
    assert table(ann, season) == [(1, "ann", 200)]
    moderation.unban(bob.user)
    assert points() == {"bob": 150, "ann": 200}
    scheduling.void(Board.objects.get(date=TODAY))
    assert points() == {"bob": 150}


def test_a_deleted_account_leaves_a_row_without_a_name(ann, bob, league, clock):
    past, running = season_of(ann, league, 0, 0), season_of(ann, league, 1, 5)
    for _ in range(2):
        result("bob", 200)
        clock.advance(days=1)
    delete_user(bob.user)
    cache.clear()
    assert table(ann, past, "wins", "effort") == [(1, None, 200, 1, 200_000), (2, "ann", 0, 0, 0)]
    assert read(ann, past)["champions"] == [None]
    assert table(ann, running) == [(1, "ann", 0)]


@pytest.mark.parametrize(
    ("days", "fields", "code", "cause"),
    [
        ((2, 4), {}, "seasons_overlap", "“Spring” (10 March 2027 to 12 March 2027)"),
        ((-5, 9), {}, "seasons_overlap", "Spring"),
        ((9, 8), {}, "backwards_days", "before the first day"),
        ((3, 369), {}, "season_too_long", "366"),
        ((3, 5), {"best_days": 4}, "too_many_best_days", "3"),
        ((3, 5), {"best_days": 10**30}, "too_many_best_days", "3"),
        ((3, 5), {"best_days": 0}, "invalid_request", "best_days"),
        ((3, 5), {"name": "a\nb"}, "invalid_request", "name"),
        ((3, 5), {"first_day": 20270313}, "invalid_request", "first_day"),
        ((3, 5), {"last_day": "2027-02-30"}, "invalid_request", "last_day"),
        ((3, 5), {"last_day": "9999-12-31"}, "invalid_request", "9999"),
    ],
)
def test_a_bad_season_is_refused_with_its_cause(ann, league, days, fields, code, cause):
    season_of(ann, league)
    response = plan(ann, league, *days, **fields)
    assert refusal(response) == (400, code)
    assert cause in response.json()["detail"]
    assert plan(ann, league, 3, 368, best_days=366).status_code == 201


def test_a_refusal_names_a_monthly_season_by_its_month(ann, league):
    season_of(ann, league, name=f"{TODAY:%Y-%m}")
    assert "“March 2027”" in plan(ann, league).json()["detail"]


def test_its_days_can_change_until_it_is_over(ann, bob, league, clock):
    season = season_of(ann, league, 1, 5)
    url = f"/api/v1/{season}"
    result("ann", 300)
    clock.advance(days=2)
    assert table(ann, season)[0] == (1, "ann", 0)
    for response in (plan(bob, league), bob.send("PATCH", url, {}), bob.send("DELETE", url)):
        assert refusal(response) == (403, "not_owner")
    ended = ann.send("PATCH", url, {"first_day": day(0), "last_day": day(1)}).json()
    assert ended["champions"] == ["ann"]
    assert refusal(ann.send("PATCH", url, {"best_days": 1})) == (409, "season_over")
    assert ann.send("PATCH", url, {"name": "Thaw", "last_day": day(1)}).json()["name"] == "Thaw"
    assert ann.send("DELETE", url).status_code == 204
    assert seasons(bob, league) == []


def test_each_months_season_follows_by_itself_around_others(ann, league, clock):
    season_of(ann, league, -9, 21, best_days=31, repeats=True)
    season_of(ann, league, first_day="2027-05-10", last_day="2027-05-12", name="Cup")

    def after(moment):
        clock.set(moment)
        advance_seasons()
        advance_seasons()
        return [(one["name"], one["best_days"], one["repeats"]) for one in seasons(ann, league)]

    cup, march = ("Cup", None, False), ("Spring", 31, False)
    assert after("2027-03-30 23:00") == [cup, ("Spring", 31, True)]
    assert after("2027-03-31 00:01") == [cup, ("2027-04", 30, True), march]
    assert after("2027-05-02 12:00") == [cup, ("2027-04", 30, True), march]
    assert after("2027-06-01 12:00") == [("2027-06", 30, True), cup, ("2027-04", 30, False), march]
    june = seasons(ann, league)[0]
    assert (june["first_day"], june["last_day"]) == ("2027-06-01", "2027-06-30")
    url = f"/api/v1/leagues/{league['id']}/seasons/{june['id']}"
    ann.send("PATCH", url, {"repeats": False})
    assert len(after("2027-07-01 12:00")) == 4


def test_the_csv_has_a_column_for_each_day_and_no_formula(ann, league, clock):
    join(league, "-2+3")
    season = season_of(ann, league, best_days=1)
    for seconds in (300, 200):
        result("-2+3", seconds)
        clock.advance(days=1)
    response = ann.get(f"/api/v1/{season}/csv", headers={"accept": "text/csv"})
    assert response["Content-Disposition"].startswith("attachment")
    assert list(csv.reader(response.getvalue().decode("utf-8-sig").splitlines())) == [
        ["rank", "username", "points", "wins", "total_ms", day(0), day(1), day(2)],
        ["1", "'-2+3", "200", "1", "200000", "190", "200", "0"],
        ["2", "ann", "0", "0", "0", "0", "0", "0"],
        ["2", "bob", "0", "0", "0", "0", "0", "0"],
    ]
