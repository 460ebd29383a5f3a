"""How a league scores, and the weeks, titles and records that follow from that."""

import pytest

from daily import moderation, scheduling
from daily.leagues import membership
from daily.leagues.models import League
from daily.leagues.scoring import earned, points_for_progress
from daily.models import Board, Entry
from tests.daily.playing import (
    TODAY,
    finish,
    get_as_far,
    league_of,
    player_named,
    read,
    refusal,
    result,
    start,
)

pytestmark = pytest.mark.postgresql


@pytest.fixture
def league(ann, bob, settings):
    settings.YUKON_DAILY_VARIANTS = ["kings", "hard"]
    return league_of(ann, bob)


def choose(owner, league, **choices):
    return owner.send("PATCH", f"/api/v1/leagues/{league['id']}", choices)


def join(league, *names):
    for name in names:
        membership.join(player_named(name), league["invite_code"])


def week(client, league, day="today"):
    rows = read(client, f"leagues/{league['id']}/weeks/{day}")["members"]
    return [(row["rank"], row["username"], row["points"]) for row in rows]


def scores(client, league):
    """This week's ranks, names and points, on which every route must agree."""
    found = [row for row in week(client, league) if row[0]]
    for period in ("week", "month", "all"):
        table = read(client, "standings", league=league["id"], variant="all", period=period)
        assert [(row["rank"], row["username"], row["points"]) for row in table["results"]] == found
    members = read(client, f"leagues/{league['id']}/days/today")["members"]
    by_day = {one["username"]: sum(g["points"] for g in one["boards"].values()) for one in members}
    assert {name: n for name, n in by_day.items() if n} == {name: n for _, name, n in found}
    return found


def titles(client, league, **query):
    reply = read(client, f"leagues/{league['id']}/champions", **query)
    return reply["count"], [(row["first_day"], row["champions"]) for row in reply["results"]]


def test_the_owners_choice_rescores_the_league_and_never_the_public_standings(ann, bob, league):
    join(league, "cyd", "dee", "eve")
    result("ann", 300, moves=90)
    result("cyd", 900, moves=70, variant="hard")
    result("dee", 100, assisted=True)
    moderation.disqualify(result("eve", 100), "Scripted.")
    get_as_far(bob, 72)
    public = read(ann, "standings")

    assert (league["scoring"], league["variant"]) == ("time", None)
    assert scores(ann, league) == [(1, "ann", 190), (2, "cyd", 130)]
    choose(ann, league, scoring="moves")
    assert scores(ann, league) == [(1, "cyd", 330), (2, "ann", 310)]
    choose(ann, league, scoring="friendly")
    assert scores(ann, league) == [(1, "ann", 10), (1, "cyd", 10), (3, "dee", 7), (4, "bob", 4)]
    assert choose(ann, league, variant="hard").json()["scoring"] == "friendly"
    assert scores(ann, league) == [(1, "cyd", 10)]
    assert read(ann, "standings") == public

    choose(ann, league, variant=None)
    scheduling.void(Board.objects.get(variant="kings"))
    assert scores(ann, league) == [(1, "cyd", 10)]


def test_friendly_points_are_the_same_in_python_and_in_the_database(ann):
    start(ann)
    friendly = earned(League(scoring="friendly"))
    for reached, points in ((0, 0), (9, 0), (10, 1), (49, 2), (50, 3), (99, 5), (100, 5)):
        Entry.objects.update(reached=reached)
        assert (
            Entry.objects.values_list(friendly).get()
            == (points_for_progress(reached),)
            == (points,)
        )


def test_play_after_the_close_earns_nothing(ann, bob, league, clock):
    choose(ann, league, scoring="friendly")
    game = get_as_far(ann, 30)
    clock.advance(days=2)
    finish(ann, ann.play(game, "restart"))
    finish(bob, start(bob, TODAY))

    rows = read(ann, f"leagues/{league['id']}/weeks/today")["members"]
    wednesday = {"points": 2, "how_far": game["how_far"]}
    blank = [{"points": 0, "how_far": None}]
    assert [row["days"] for row in rows] == [blank * 2 + [wednesday] + blank * 4, blank * 7]


def test_a_variant_that_a_league_does_not_count_has_no_points_in_it(ann, league):
    result("ann", 300, variant="hard")
    choose(ann, league, variant="kings")
    standings = read(ann, "standings", league=league["id"], variant="hard")
    assert (standings["results"], standings["variants"]) == ([], ["kings"])


def test_only_the_owner_chooses_and_only_from_the_list(ann, bob, league):
    assert refusal(choose(bob, league, scoring="moves")) == (403, "not_owner")
    for field, value in (("scoring", "luck"), ("scoring", None), ("variant", ["kings"])):
        assert choose(ann, league, **{field: value}).json()["detail"].startswith(f"{field}: ")
    assert refusal(ann.get("/api/v1/standings?variant=all")) == (400, "invalid_request")
    assert choose(ann, league).json()["scoring"] == "time"

    made = ann.post_json("/api/v1/leagues", {"name": "Kin", "scoring": "moves", "variant": "hard"})
    renamed = ann.send("PUT", f"/api/v1/leagues/{made.json()['id']}", {"name": "Kith"}).json()
    assert (renamed["name"], renamed["scoring"], renamed["variant"]) == ("Kith", "moves", "hard")


def test_a_week_has_a_champion_once_its_last_board_closes(ann, league, clock):
    result("ann", 300)
    result("bob", 200)
    result("cyd", 100)
    clock.set("2027-03-15 00:59")
    assert titles(ann, league) == (0, [])
    clock.advance(minutes=1)
    join(league, "cyd")
    assert titles(ann, league) == (1, [("2027-03-08", ["bob"])])
    assert week(ann, league, TODAY) == [(1, "bob", 200), (2, "ann", 190)]
    choose(ann, league, scoring="friendly")
    assert titles(ann, league) == (1, [("2027-03-08", ["ann", "bob"])])

    clock.advance(weeks=4)
    assert titles(ann, league)[1][0] == ("2027-04-05", [])
    assert titles(ann, league, page=2) == (5, [("2027-03-08", ["ann", "bob"])])
    membership.leave(player_named("bob"), league["id"])
    assert titles(ann, league, page=2) == (5, [("2027-03-08", ["ann"])])


@pytest.mark.parametrize("founded", ["2027-03-08 00:00", "2027-03-14 23:59"])
def test_a_leagues_first_week_is_the_one_it_was_founded_in(ann, clock, founded):
    clock.set(founded)
    league = league_of(ann)
    assert titles(ann, league) == (0, [])
    clock.set("2027-03-21 12:00")
    assert titles(ann, league) == (1, [("2027-03-08", [])])


def test_head_to_head_counts_the_settled_boards_that_both_played(ann, bob, league, clock):
    join(league, "cyd")

    def records(client):
        found = read(client, f"leagues/{league['id']}/head-to-head")["results"]
        return [tuple(record.values()) for record in found]

    for anns, bobs in ((100, 200), (100, 200), (300, 300), (300, 200)):
        result("ann", anns)
        result("bob", bobs)
        clock.advance(days=1)
    result("cyd", 300, variant="hard")
    result("ann", 300, assisted=True)
    get_as_far(bob, 5)
    assert records(ann) == [("bob", 2, 1, 1)]
    clock.advance(days=2)
    assert (records(ann), records(bob)) == ([("bob", 3, 1, 1)], [("ann", 1, 1, 3)])
    clock.advance(days=28)
    assert records(ann) == []
