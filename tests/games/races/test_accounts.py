import json

import pytest
from django.core.management import call_command

from accounts.players import delete_user
from config.base.errors import ApiError
from daily.moderation import ban
from games.races import seats
from games.races.models import Lobby
from games.races.tasks import prune
from tests.games.races.racing import advance, begin, column, do, game_of, gather, own, read, win
from tests.support.admin import logged, words
from tests.support.api import PASSWORD

pytestmark = pytest.mark.postgresql

AUTH = "/_allauth/browser/v1/auth"


def test_signing_up_in_mid_race_keeps_the_seat_and_the_game(guest, ann, clock):
    race = begin(clock, guest, ann)
    game = advance(guest, race, 10)
    assert guest.post_json(f"{AUTH}/signup", {"username": "dot", "password": PASSWORD}).json()
    seen = read(guest, race)
    assert (seen["game"], own(seen)["name"], own(seen)["host"]) == (game["id"], "dot", True)
    win(guest, race)
    assert own(read(guest, race))["place"] == 1


def test_logging_in_to_an_account_that_waits_here_keeps_the_seat_that_races(guest, ann, bob, clock):
    race = begin(clock, ann, guest)
    game = game_of(guest, race)
    do(bob, race, "join")
    guest.post_json(f"{AUTH}/login", {"username": "bob", "password": PASSWORD})
    seen = read(bob, race)
    assert (seen["game"], own(seen)["status"], seen["waiting"]) == (game["id"], "racing", [])


def test_logging_in_as_a_rival_forfeits_the_guests_race(guest, ann, bob, clock):
    race = begin(clock, guest, ann, bob)
    game_of(guest, race)
    game = game_of(bob, race)
    guest.post_json(f"{AUTH}/login", {"username": "bob", "password": PASSWORD})
    seen = read(guest, race)
    assert (seen["game"], column(seen, "status")) == (game["id"], ["forfeited", "racing", "racing"])


def test_deleting_an_account_leaves_the_others_results_standing(ann, bob, cat, clock):
    race = begin(clock, ann, bob, cat)
    for player in (ann, bob):
        win(player, race)
    advance(cat, race, 10)

    delete_user(ann.user)
    delete_user(cat.user)

    seen = read(bob, race)
    assert (seen["state"], column(seen, "place")) == ("over", [1, 2, 3])
    assert column(seen, "name") == ["Former player", "bob", "Former player"]
    assert own(seen)["host"]
    delete_user(bob.user)
    clock.shift(1)
    prune()
    assert not Lobby.objects.exists()


def test_a_ban_takes_the_player_out_of_every_lobby_and_forfeits_their_race(ann, bob, cat, clock):
    lobby = gather(ann, cat)
    race = begin(clock, ann, bob)
    win(bob, race)

    ban(ann.user)

    seen = read(bob, race)
    assert (seen["state"], column(seen, "status")) == ("over", ["forfeited", "won"])
    seen = read(cat, lobby)
    assert (column(seen, "name"), own(seen)["host"]) == (["cat"], True)
    with pytest.raises(ApiError, match="login has ended"):
        seats.join(ann.player, Lobby.objects.get(code=lobby["code"]).pk)


def test_the_download_has_the_players_own_races(ann, bob, clock):
    race = begin(clock, ann, bob)
    game = win(ann, race)
    [lobby] = json.loads(ann.get("/api/v1/me/data").getvalue())["races"]
    assert lobby["code"] == race["code"]
    assert [(each["game_id"], each["place"]) for each in lobby["races"]] == [(game["id"], 1)]


@pytest.mark.slow
def test_a_race_in_play_comes_back_from_a_backup(ann, bob, clock, transactional_db, tmp_path):
    race = begin(clock, ann, bob)
    advance(ann, race, 10)
    win(bob, race)
    before = read(ann, race)
    call_command("backup", tmp_path / "backup.gz")
    call_command("flush", "--no-input")
    call_command("restore", tmp_path / "backup.gz")
    assert read(ann, race) == before


def test_staff_find_a_race_and_close_it(ann, bob, moderator, clock):
    race = begin(clock, ann, bob)
    advance(bob, race, 10)
    [lobby] = moderator.listed("/admin/races/lobby/", q="Bob")
    assert "Racing" in words(moderator.open(lobby))

    assert "Unfinished at" in moderator.press(lobby, "Close", why="Spam")

    seen = read(ann, race)
    assert (seen["state"], seen["closed"], column(seen, "place")) == ("over", True, [2, 1])
    assert logged(lobby) == [("mort", "Closed. Why: Spam")]
    assert moderator.link(lobby, "Close") is None
