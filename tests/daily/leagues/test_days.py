"""A league's day: everyone on every board, live."""

import json

import pytest

from daily import moderation, scheduling
from daily.leagues import games
from daily.leagues.models import Reaction
from daily.models import Board, Entry
from daily.profiles.api import player_data
from games.help import odds
from games.reviews.tasks import take_next_turn
from tests.daily.playing import (
    TODAY,
    TOMORROW,
    YESTERDAY,
    finish,
    get_as_far,
    hide,
    league_of,
    line_of,
    read,
    refusal,
    result,
    start,
)
from tests.support.api import ApiClient

BOARD_TOPIC = f"board:{TODAY}:kings"


def games_in(client, league, day="today"):
    members = read(client, f"leagues/{league['id']}/days/{day}")["members"]
    return {member["username"]: member["boards"] for member in members}


def nudges(league):
    return [[f"{page}:{league['id']}", None] for page in ("league", "wall")]


def react(client, league, username, kind, variant="kings"):
    path = f"/api/v1/leagues/{league['id']}/days/{TODAY}/{variant}/reactions/{username}"
    return client.send("PUT", path, {"kind": kind}) if kind else client.send("DELETE", path)


@pytest.mark.postgresql
def test_every_member_appears_on_every_board(ann, bob, settings):
    settings.YUKON_DAILY_VARIANTS = ["kings", "hard"]
    cyd = ApiClient.logged_in("cyd")
    league = league_of(ann, bob, cyd)
    result("ann", 300, moves=70)
    result("ann", 400, variant="hard", assisted=True)
    result("outsider", 100)
    far = get_as_far(bob, 50)
    bob.play(far, "restart", "break")
    hide(bob)

    games = games_in(cyd, league)
    assert {
        name: [(variant, game["state"], game["how_far"]) for variant, game in boards.items()]
        for name, boards in games.items()
    } == {
        "ann": [("kings", "ranked", 100), ("hard", "assisted", 100)],
        "bob": [("kings", "playing", far["how_far"]), ("hard", "absent", 0)],
        "cyd": [("kings", "absent", 0), ("hard", "absent", 0)],
    }
    win, paused = games["ann"]["kings"], games["bob"]["kings"]
    assert (win["elapsed_ms"], win["moves"], win["points"]) == (300_000, 70, 190)
    assert (paused["elapsed_ms"], paused["breaks"], paused["on_break"]) == (None, 1, True)
    assert far["id"] not in json.dumps(games)


def test_play_after_the_close_changes_no_figure_of_that_day(ann, bob, clock):
    cyd, dan = map(ApiClient.logged_in, ("cyd", "dan"))
    league = league_of(ann, bob, cyd, dan)
    games = [get_as_far(client, 10) for client in (ann, bob, cyd)]
    clock.advance(days=1)

    def figures():
        day = games_in(ann, league, TODAY)
        shown = {name: {**boards["kings"], "late": None} for name, boards in day.items()}
        return shown, read(ann, "players/ann")["recent"]

    at_the_close = figures()
    ann.play(games[0], *line_of(games[0])[games[0]["moves"] : -1])
    finish(bob, bob.play(games[1], "restart"))
    cyd.play(games[2], "resign")
    finish(dan, start(dan, TODAY))
    assert figures() == at_the_close
    assert refusal(react(ann, league, "dan", "fire")) == (404, "not_found")


def test_a_day_or_week_that_cannot_be_shown_is_refused_by_name(ann):
    league = league_of(ann)
    assert games_in(ann, league, YESTERDAY) == {"ann": {}}
    for path, expected in {
        f"days/{TOMORROW}": (404, "not_found"),
        "days/soon": (400, "invalid_date"),
        "weeks/2027-03-15": (404, "not_found"),
        "weeks/2027-02-30": (400, "invalid_date"),
        "champions?page=0": (400, "invalid_request"),
    }.items():
        assert refusal(ann.get(f"/api/v1/leagues/{league['id']}/{path}")) == expected, path


def test_a_game_tells_its_league_and_board_only_what_changed(ann, bob, clock, published):
    league = league_of(ann, bob)
    topic, both = f"league:{league['id']}", [[BOARD_TOPIC, None], *nudges(league)]
    assert published(lambda: start(ann)) == both
    assert published(lambda: start(ann)) == []

    rises = published(lambda: get_as_far(ann, 25))
    game = start(ann)
    bars = [data[f"{TODAY}:kings:ann"] for name, data in rises if name == topic]
    assert (bars, bars[-1]) == (sorted(set(bars)), game["how_far"])
    assert [event for event in rises if event[0] != topic] == [[BOARD_TOPIC, None]]

    for action, events in (("undo", []), ("redo", []), ("break", both[1:]), ("resume", both[1:])):
        assert published(lambda action=action: ann.play(start(ann), action)) == events, action
    clock.advance(minutes=5)
    assert published(lambda: ann.play(start(ann), *line_of(game)[game["moves"] :])) == both


def test_a_wins_skill_reaches_its_league_once_a_worker_has_it(
    ann, bob, win, published, monkeypatch
):
    monkeypatch.setattr(odds, "SAMPLES", 40)
    league, game = league_of(ann, bob), win(ann)
    assert games_in(bob, league)["ann"]["kings"]["skill"] is None

    def review():
        while take_next_turn():
            pass

    assert published(review) == nudges(league)
    skill = ann.game(game)["skill"]
    assert 0 < skill <= 100
    assert games_in(bob, league)["ann"]["kings"]["skill"] == skill
    assert read(ann, "daily/today/kings")["me"]["skill"] == skill


def test_a_move_that_gets_no_further_costs_no_more_than_an_ordinary_one(
    ann, django_assert_max_num_queries
):
    league_of(ann)
    game = ann.play(get_as_far(ann, 5), "undo")
    with django_assert_max_num_queries(20) as made:
        ann.play(game, "redo")
    assert not [query for query in made if "daily_" in query["sql"]]


def test_moderation_membership_and_reactions_are_announced(ann, bob, published):
    league = league_of(ann)
    path, nudge = f"/api/v1/leagues/{league['id']}", nudges(league)
    entry, on_board = result("bob", 300), [BOARD_TOPIC, None]
    join = f"/api/v1/invites/{league['invite_code']}/join"

    assert published(lambda: bob.post_json(join)) == nudge
    assert published(lambda: react(ann, league, "bob", "fire")) == nudge
    assert published(lambda: ann.send("PATCH", path, {"scoring": "moves"})) == nudge
    for change in (
        lambda: moderation.disqualify(entry, "Scripted."),
        lambda: bob.send("PUT", "/api/v1/me/name", {"username": "rob"}),
        lambda: scheduling.void(Board.objects.get()),
    ):
        told = published(change)
        assert on_board in told
        assert all(each in told for each in nudge)
    removal = published(lambda: ann.send("DELETE", f"{path}/members/rob"))
    assert removal[-3:] == [*nudge, [f"player:{bob.player.pk}", None]]
    assert [f"player:{ann.player.pk}", None] in published(lambda: ann.send("DELETE", path))


@pytest.mark.postgresql
def test_a_member_has_one_reaction_to_a_game_and_its_player_sees_who(ann, bob):
    cyd = ApiClient.logged_in("cyd")
    league, other = league_of(ann, bob, cyd), league_of(ann, bob)
    get_as_far(ann, 5)
    for giver, kind in ((bob, "wow"), (bob, "fire"), (bob, "fire"), (cyd, "fire")):
        assert react(giver, league, "ann", kind).status_code == 204

    def seen_by(client, league=league):
        return games_in(client, league)["ann"]["kings"]["reactions"]

    assert seen_by(bob) == [{"kind": "fire", "count": 2, "mine": True, "givers": []}]
    assert seen_by(ann) == [{"kind": "fire", "count": 2, "mine": False, "givers": ["bob", "cyd"]}]
    assert seen_by(ann, other) == []
    moderation.ban(cyd.user)
    assert seen_by(ann)[0]["givers"] == ["bob"]
    assert [react(bob, league, "ann", None).status_code for _ in range(2)] == [204, 204]
    assert seen_by(ann) == []


def test_a_reaction_needs_a_fixed_kind_and_another_members_game(ann, bob):
    league = league_of(ann, bob)
    result("ann", 300)
    result("outsider", 300)
    assert "Choose one of star" in react(bob, league, "ann", "loser").json()["detail"]
    assert refusal(react(ann, league, "ann", "fire")) == (400, "own_result")
    for giver, username in ((ann, "bob"), (bob, "outsider"), (bob, "a%00b")):
        assert refusal(react(giver, league, username, "fire")) == (404, "not_found")
    assert refusal(react(bob, league, "ann", "fire", "spider")) == (404, "not_found")
    assert not Reaction.objects.exists()


def test_reactions_are_in_the_download_and_go_with_either_member(ann, bob):
    league, cyd = league_of(ann, bob), ApiClient.logged_in("cyd")
    cyd.post_json(f"/api/v1/invites/{league['invite_code']}/join")
    board = result("ann", 300).board
    result("bob", 300)
    for giver, name in ((bob, "ann"), (ann, "bob"), (cyd, "ann")):
        games.react(giver.player, league["id"], board, name, "heart")
    assert player_data(bob.player)["reactions"] == [
        {"kind": "heart", "league": league["name"], "to": "ann", "date": TODAY, "variant": "kings"}
    ]
    bob.user.delete()
    assert Reaction.objects.get().giver.player == cyd.player
    cyd.post_json(f"/api/v1/leagues/{league['id']}/leave")
    assert not Reaction.objects.exists()


@pytest.mark.postgresql
def test_a_leaderboard_says_how_many_started_and_how_far_they_got_in_time(ann, bob, guest, clock):
    league = league_of(ann, bob)
    result("held", 1)
    moderation.disqualify(result("cheat", 300), "Scripted.")
    start(ann)
    game = get_as_far(bob, 50)
    clock.advance(days=2)
    finish(bob, bob.play(game, "restart"))
    finish(ann, start(ann, TODAY))
    start(ApiClient.logged_in("latecomer"), TODAY)

    def turnout(client, **query):
        sheet = read(client, f"daily/{TODAY}/kings/leaderboard", **query)
        return sheet["started"], {step["how_far"]: step["count"] for step in sheet["turnout"]}

    assert turnout(guest) == (3, {25: 2, 50: 2, 75: 1, 100: 1})
    board = read(guest, f"daily/{TODAY}/kings")
    assert (board["started"], board["won"]) == (3, 1)
    assert turnout(ann, league=league["id"]) == (2, {25: 1, 50: 1, 75: 0, 100: 0})
    assert Entry.objects.get(player=bob.player).reached == game["how_far"]


def test_an_invitation_names_the_members_who_are_public(ann, bob, guest):
    league = league_of(ann, bob)
    hide(bob)
    invitation = read(guest, f"invites/{league['invite_code']}")
    assert (invitation["member_count"], invitation["members"]) == (2, ["ann"])
