import pytest

from tests.daily.playing import league_of
from tests.games.races.racing import column, gather, get, read, refusal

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


def test_whoever_is_removed_from_a_league_loses_their_seat_in_its_race(ann, bob, published):
    league = league_of(ann, bob)
    for member in (bob, ann):
        race = member.post_json(f"/api/v1/leagues/{league['id']}/race", {"variant": "easy"}).json()
    other_race = gather(ann, bob)

    published(lambda: ann.send("DELETE", f"/api/v1/leagues/{league['id']}/members/bob"))

    assert refusal(get(bob, race)) == (403, "not_in_league")
    assert column(read(ann, race), "name") == ["ann"]
    assert read(bob, other_race)["joined"]

    published(lambda: ann.send("DELETE", f"/api/v1/leagues/{league['id']}"))
    assert read(ann, race)["closed"]
