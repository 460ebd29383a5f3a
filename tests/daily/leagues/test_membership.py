import pytest

from daily.leagues import membership
from daily.leagues.models import League
from tests.daily.playing import leaderboard, league_of, names, read, refusal, result
from tests.support.api import PASSWORD, ApiClient
from tests.support.racing import race

pytestmark = pytest.mark.postgresql


def join(client, league):
    return client.post_json(f"/api/v1/invites/{league['invite_code']}/join")


def path(league, rest=""):
    return f"/api/v1/leagues/{league['id']}{rest}"


def test_an_invitation_can_be_seen_by_anyone_and_taken_once_logged_in(ann, bob, guest):
    league = league_of(ann, name=" <b>=1+1 ")
    invite = f"invites/{league['invite_code']}"
    assert read(guest, invite) == {
        "name": "<b>=1+1",
        "member_count": 1,
        "league": None,
        "members": ["ann"],
    }
    assert refusal(join(guest, league)) == (401, "not_authenticated")
    for _ in range(2):
        joined = join(bob, league).json()
    assert names(joined["members"]) == ["ann", "bob"]
    assert (joined["owner"], joined["is_owner"], league["is_owner"]) == ("ann", False, True)
    assert read(bob, invite)["league"] == league["id"]
    assert read(bob, "leagues")["results"] == [
        {"id": league["id"], "name": "<b>=1+1", "member_count": 2}
    ]


def test_every_ranking_narrows_to_the_members(ann, bob):
    league = league_of(ann, bob, ApiClient.logged_in("cyd"))
    for name, seconds in (("outsider", 100), ("bob", 200), ("ann", 300)):
        result(name, seconds)
    result("cyd", 400, assisted=True)
    result("stranger", 400, assisted=True)
    board = leaderboard(ann, league=league["id"])
    assert (names(board["results"]), board["count"], board["me"]["rank"]) == (["bob", "ann"], 2, 2)
    assert names(board["assisted"]["results"]) == ["cyd"]
    assert sum(bar["count"] for bar in board["histogram"]) == 2
    for period in ("week", "month", "all"):
        found = read(ann, "standings", league=league["id"], period=period)
        assert (names(found["results"]), found["me"]["rank"]) == (["bob", "ann"], 2)


def test_outsiders_find_nothing_and_members_cannot_act_as_owner(ann, bob, guest):
    league = league_of(ann, bob)
    outsider = ApiClient.logged_in("cyd")
    for_owner = [("PUT", ""), ("DELETE", ""), ("POST", "/renew"), ("DELETE", "/members/ann")]
    for method, rest in for_owner:
        assert refusal(bob.send(method, path(league, rest), {"name": "Mine"})) == (403, "not_owner")
    for client, status in ((outsider, 404), (guest, 401)):
        for method, rest in (*for_owner, ("GET", ""), ("POST", "/leave")):
            assert client.send(method, path(league, rest), {"name": "Mine"}).status_code == status
        for ranking in ("standings", "daily/today/kings/leaderboard"):
            assert client.get(f"/api/v1/{ranking}?league={league['id']}").status_code == status
    assert League.objects.get().name == league["name"]


def test_a_renewed_link_replaces_the_old_one(ann, bob):
    league = league_of(ann)
    renewed = ann.post_json(path(league, "/renew")).json()
    assert refusal(join(bob, league)) == (404, "not_found")
    assert join(bob, renewed).json()["member_count"] == 2


def test_a_removed_member_cannot_return_by_the_old_link(ann, bob):
    league = league_of(ann, bob)
    assert refusal(ann.send("DELETE", path(league, "/members/ann"))) == (400, "cannot_remove_self")
    assert names(ann.send("DELETE", path(league, "/members/bob")).json()["members"]) == ["ann"]
    assert bob.get(path(league)).status_code == join(bob, league).status_code == 404


def test_the_owner_renames_and_deletes(ann, bob):
    league = league_of(ann, bob)
    assert ann.send("PUT", path(league), {"name": "Sourdoughs"}).json()["name"] == "Sourdoughs"
    assert ann.send("DELETE", path(league)).status_code == 204
    assert read(bob, "leagues")["results"] == []


@pytest.mark.parametrize("way", ["leaves", "deletes the account"])
def test_a_league_passes_to_its_oldest_member_and_ends_with_its_last(ann, bob, way):
    cyd = ApiClient.logged_in("cyd")
    league = league_of(bob, cyd, ann)
    for going, heir in ((bob, "cyd"), (cyd, "ann"), (ann, None)):
        target = path(league, "/leave") if way == "leaves" else "/api/v1/me/delete"
        assert going.post_json(target, {"password": PASSWORD}).status_code == 204
        assert ann.get(path(league)).json().get("owner") == heir
    assert not League.objects.exists()


def test_an_unfit_name_is_refused(ann):
    for name in ("", "  ", "x" * 41, "two\nlines", "\u202eeugael", "a\x00", 7, None, ["x"]):
        assert ann.post_json("/api/v1/leagues", {"name": name}).status_code == 400, name
    assert not League.objects.exists()


def test_a_name_needs_something_to_see(ann):
    for name in ("\u200b", "\u200d \u2060", "\u3164", "\u2800", "\ufe0f", "\xad", "\U000e0020"):
        refused = ann.post_json("/api/v1/leagues", {"name": name}).json()
        assert refused["detail"] == "name: This needs a character that can be seen."
    for name in ("👩\u200d👧", "家", "?", "\U0001fae9"):
        assert ann.post_json("/api/v1/leagues", {"name": name}).json()["name"] == name


def test_a_player_can_be_in_only_so_many_leagues(ann, bob):
    for _ in range(membership.MAX_LEAGUES):
        membership.create(ann.player, "Another")
    one_more = ann.post_json("/api/v1/leagues", {"name": "One more"})
    assert refusal(one_more) == refusal(join(ann, league_of(bob))) == (409, "too_many_leagues")
    assert League.objects.count() == membership.MAX_LEAGUES + 1


@pytest.mark.django_db(transaction=True)
def test_racing_joins_do_not_overfill_a_league(ann, monkeypatch):
    monkeypatch.setattr(membership, "MAX_MEMBERS", 3)
    league = league_of(ann)
    players = [ApiClient.logged_in(f"player{n}") for n in range(6)]
    replies = race([lambda one=one: join(one, league) for one in players])
    assert sorted(reply.status_code for reply in replies) == [200] * 2 + [409] * 4
