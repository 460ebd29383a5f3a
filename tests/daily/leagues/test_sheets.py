"""A league's results as they are shared, saved as CSV and shown on a wall."""

import csv

import pytest

from accounts.models import User
from daily.leagues import membership
from daily.leagues.models import League
from tests.daily.playing import (
    TODAY,
    TOMORROW,
    hide,
    league_of,
    player_named,
    read,
    refusal,
    result,
)


@pytest.fixture
def league(ann, bob):
    """Its path. Ann and Bob have won today, and Cyd has not played."""
    made = league_of(ann, bob, name="Office")
    League.objects.update(scoring="friendly")
    membership.join(player_named("cyd"), made["invite_code"])
    result("ann", 400)
    result("bob", 300)
    return f"leagues/{made['id']}"


@pytest.fixture
def periods(ann, league):
    plan = {"name": "Thaw", "first_day": str(TODAY), "last_day": str(TOMORROW)}
    season = ann.post_json(f"/api/v1/{league}/seasons", plan).json()["id"]
    return [f"{league}/{one}" for one in (f"seasons/{season}", f"weeks/{TODAY}", f"days/{TODAY}")]


def places(sheet):
    return [(place["rank"], place["username"], place["points"]) for place in sheet["places"]]


def csv_of(client, period):
    text = client.get(f"/api/v1/{period}/csv").getvalue().decode()
    assert text.startswith("\ufeff")
    return list(csv.reader(text[1:].splitlines()))


def switch_wall(client, league, method="PUT"):
    return client.send(method, f"/api/v1/{league}/wall", {})


def test_a_sheet_ranks_those_with_points_and_withholds_private_names(ann, bob, periods):
    hide(bob)
    season, week, day = (places(read(ann, f"{period}/sheet")) for period in periods)
    assert season == day == [(1, None, 10), (2, "ann", 10)]
    assert week == [(1, "ann", 10), (1, None, 10)]


def test_a_sheet_is_final_once_its_last_board_closes(ann, periods, clock):
    def finals():
        return [read(ann, f"{period}/sheet")["is_final"] for period in periods]

    assert finals() == [False, False, False]
    clock.set("2027-03-13 12:00")
    assert finals() == [True, False, True]
    clock.set("2027-03-16 12:00")
    assert finals() == [True, True, True]


def test_a_days_and_a_weeks_csv_have_every_member_and_no_formula(ann, bob, periods):
    hide(bob)
    User.objects.filter(username="ann").update(username="=1+1")
    assert csv_of(bob, periods[2]) == [
        ["rank", "username", "points", "wins", "total_ms"],
        ["1", "bob", "10", "1", "300000"],
        ["2", "'=1+1", "10", "1", "400000"],
        ["3", "cyd", "0", "0", "0"],
    ]
    assert csv_of(bob, periods[1]) == [
        ["rank", "username", "points", *(f"2027-03-{day:02}" for day in range(8, 15))],
        ["1", "'=1+1", "10", "0", "0", "10", "0", "0", "0", "0"],
        ["1", "bob", "10", "0", "0", "10", "0", "0", "0", "0"],
        ["", "cyd", *"0" * 8],
    ]


def test_a_wall_shows_the_sheets_and_nothing_else(ann, bob, guest, league, periods):
    hide(bob)
    code = switch_wall(ann, league).json()["wall_code"]
    sheets = [read(ann, f"{period}/sheet") for period in periods]
    assert read(guest, f"walls/{code}") == {"name": "Office", "sheets": sheets}
    assert guest.get(f"/api/v1/invites/{code}").status_code == 404


def test_a_wall_keeps_a_finished_season_for_a_week(ann, guest, league, periods, clock):
    wall = f"walls/{switch_wall(ann, league).json()['wall_code']}"
    for day, shown in (("18", ["season", "week", "day"]), ("19", ["week", "day"])):
        clock.set(f"2027-03-{day} 12:00")
        assert [sheet["period"] for sheet in read(guest, wall)["sheets"]] == shown


def test_members_are_told_of_the_wall_but_only_organisers_have_its_link(ann, bob, league):
    assert not read(bob, league)["has_wall"]
    code = switch_wall(ann, league).json()["wall_code"]
    assert switch_wall(ann, league).json()["wall_code"] == code
    assert (read(bob, league)["has_wall"], read(bob, league)["wall_code"]) == (True, None)
    for method in ("PUT", "DELETE"):
        assert refusal(switch_wall(bob, league, method)) == (403, "not_owner")


def test_a_link_that_was_turned_off_never_works_again(ann, guest, league):
    code = switch_wall(ann, league).json()["wall_code"]
    switch_wall(ann, league, "DELETE")
    assert switch_wall(ann, league).json()["wall_code"] != code
    for gone in (code, "%00", "None"):
        assert refusal(guest.get(f"/api/v1/walls/{gone}")) == (404, "not_found")
    assert guest.get("/api/v1/live", {"topics": f"wall:{code}"}).status_code == 404


def test_a_wall_hears_of_changes_without_any_name(ann, bob, guest, league, published):
    topic = f"wall:{switch_wall(ann, league).json()['wall_code']}"
    [heard] = guest.get("/api/v1/live", {"topics": topic}).subscription.topics
    for change in (
        lambda: result("cyd", 200),
        lambda: hide(bob),
        lambda: switch_wall(ann, league, "DELETE"),
    ):
        sent = [data for one, data in published(change) if one == heard]
        assert sent
        assert not any(sent)


def test_a_wall_needs_a_login_where_results_do(ann, guest, owner, league, settings):
    code = switch_wall(ann, league).json()["wall_code"]
    settings.YUKON_SIGNUP = "invite"
    for path in (f"/api/v1/walls/{code}", f"/api/v1/live?topics=wall:{code}"):
        assert (guest.get(path).status_code, ann.get(path).status_code) == (401, 200)
    assert code not in owner.open(League.objects.get()).text
