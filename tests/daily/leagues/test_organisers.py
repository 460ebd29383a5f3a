"""Who may run a league, and how it passes on."""

import pytest

from daily import moderation
from tests.daily.playing import league_of, read, refusal
from tests.support.api import ApiClient

SEASON = {"name": "Spring", "first_day": "2027-03-01", "last_day": "2027-03-31"}


@pytest.fixture
def cyd(db):
    return ApiClient.logged_in("cyd")


@pytest.fixture
def league(ann, bob, cyd):
    return f"/api/v1/leagues/{league_of(ann, bob, cyd)['id']}"


def name(client, league, username, role):
    return client.send("PUT", f"{league}/members/{username}", {"role": role})


def roles(client, league):
    members = read(client, league.removeprefix("/api/v1/"))["members"]
    return [member["role"] for member in members]


def test_an_organiser_does_all_but_delete_remove_the_owner_and_name_others(ann, cyd, league):
    assert name(ann, league, "cyd", "organiser").status_code == 200
    changed = cyd.send("PATCH", league, {"scoring": "moves"}).json()
    assert (changed["owner"], changed["is_owner"]) == ("ann", False)
    assert cyd.post_json(f"{league}/seasons", SEASON).status_code == 201
    invite = cyd.post_json(f"{league}/renew").json()["invite_code"]

    assert refusal(cyd.send("DELETE", league)) == (403, "not_owner")
    assert refusal(cyd.send("DELETE", f"{league}/members/ann")) == (403, "cannot_remove_owner")
    for username, role in (("bob", "organiser"), ("cyd", "owner"), ("ann", "member")):
        assert refusal(name(cyd, league, username, role)) == (403, "not_owner")
    assert cyd.get(league).json()["invite_code"] == invite
    assert cyd.send("DELETE", f"{league}/members/bob").json()["member_count"] == 2

    name(ann, league, "cyd", "member")
    assert refusal(cyd.post_json(f"{league}/renew")) == (403, "not_owner")


def test_the_owner_hands_over_and_becomes_an_organiser(ann, cyd, league):
    assert refusal(name(ann, league, "ann", "member")) == (400, "owner_needed")
    assert refusal(name(ann, league, "bob", "boss")) == (400, "invalid_request")
    assert refusal(name(ann, league, "zed", "owner")) == (404, "not_found")
    assert name(ann, league, "cyd", "owner").json()["owner"] == "cyd"
    assert roles(ann, league) == ["organiser", "member", "owner"]
    assert refusal(ann.send("DELETE", league)) == (403, "not_owner")
    assert cyd.send("DELETE", league).status_code == 204


def test_a_league_passes_to_its_oldest_organiser(ann, bob, cyd, league):
    name(ann, league, "cyd", "organiser")
    moderation.ban(ann.user)
    assert roles(bob, league) == ["member", "owner"]
    moderation.unban(ann.user)
    assert roles(bob, league) == ["owner", "member", "organiser"]
    moderation.ban(ann.user)
    name(cyd, league, "bob", "organiser")
    moderation.unban(ann.user)
    assert roles(bob, league) == ["member", "organiser", "owner"]
    cyd.post_json(f"{league}/leave")
    assert roles(bob, league) == ["member", "owner"]
