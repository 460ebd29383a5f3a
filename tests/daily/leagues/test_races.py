import pytest
import time_machine

from tests.daily.playing import NOON, league_of
from tests.games.races.racing import column, do, gather, get, read, refusal

pytestmark = pytest.mark.postgresql

INVITATIONS = "/api/v1/race-invitations"


def test_race_now_gathers_a_league_in_one_lobby(ann, bob, published):
    league = ann.post_json("/api/v1/leagues", {"name": "Sourdoughs"}).json()
    address, body = f"/api/v1/leagues/{league['id']}/race", {"variant": "kings"}
    topic = f"invitations:{league['id']}"
    assert [topic, None] in published(lambda: ann.post_json(address, body))
    assert bob.get(INVITATIONS).json() == {"leagues": [], "results": []}
    assert bob.get("/api/v1/live", {"topics": topic}).status_code == 404

    bob.post_json(f"/api/v1/invites/{league['invite_code']}/join")
    [invitation] = bob.get(INVITATIONS).json()["results"]
    assert (invitation["host"], invitation["joined"]) == ("ann", False)
    race = bob.post_json(address, body).json()
    assert (race["code"], len(race["players"])) == (invitation["code"], 2)

    for member in (ann, bob):
        member.post_json(f"/api/v1/races/{race['code']}/leave")
    assert bob.get(INVITATIONS).json()["results"] == []


@pytest.fixture
def clock():
    with time_machine.travel(NOON, tick=False) as traveller:
        yield traveller


def race_now(member, league):
    return member.post_json(f"/api/v1/leagues/{league['id']}/race", {"variant": "easy"}).json()


def invitations(member):
    results = member.get(INVITATIONS).json()["results"]
    return [(each["code"], each["host"], each["player_count"], each["joined"]) for each in results]


@pytest.mark.parametrize("asks_for_rematch", [False, True])
def test_a_lobby_that_has_finished_is_not_offered_or_reused(clock, ann, bob, asks_for_rematch):
    league = league_of(ann, bob)
    race, _ = race_now(ann, league), race_now(bob, league)
    do(ann, race, "start")
    do(bob, race, "leave")
    do(ann, race, "end")
    if asks_for_rematch:
        do(ann, race, "rematch")
        assert invitations(bob) == [(race["code"], "ann", 1, False)]
        do(ann, race, "away")
    assert invitations(bob) == []

    second = race_now(bob, league)

    assert second["code"] != race["code"]
    assert invitations(ann) == [(second["code"], "bob", 1, False)]


def test_an_absent_host_is_not_said_to_be_there_and_holds_nobody_up(clock, ann, bob):
    league = league_of(ann, bob)
    race = race_now(ann, league)
    do(ann, race, "away")
    assert invitations(bob) == []
    assert column(race_now(bob, league), "host") == [False, True]
    assert invitations(ann) == [(race["code"], "bob", 1, True)]


def test_whoever_is_removed_from_a_league_loses_their_seat_in_its_race(ann, bob, published):
    league = league_of(ann, bob)
    for member in (bob, ann):
        race = race_now(member, league)
    other_race = gather(ann, bob)

    published(lambda: ann.send("DELETE", f"/api/v1/leagues/{league['id']}/members/bob"))

    assert refusal(get(bob, race)) == (403, "not_in_league")
    assert column(read(ann, race), "name") == ["ann"]
    assert read(bob, other_race)["joined"]

    published(lambda: ann.send("DELETE", f"/api/v1/leagues/{league['id']}"))
    assert read(ann, race)["closed"]
