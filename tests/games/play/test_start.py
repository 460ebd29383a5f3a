from datetime import timedelta

import pytest
from django.utils import timezone

from games.deals import pool
from games.engine import line_wins
from games.models import Deal, Game
from games.rules import VARIANTS
from tests.support.api import PASSWORD, ApiClient
from tests.support.positions import ONE_TURN_FROM_HOME

pytestmark = pytest.mark.postgresql


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_guest_is_dealt_a_shuffle(guest, variant):
    hidden = 21 if VARIANTS[variant].hides_cards else 0
    game = guest.new_game(variant)
    piles = [pile.replace("|", "").split() for pile in game["position"].split("/")]
    assert [len(pile) for pile in piles] == [1, 6, 7, 8, 9, 10, 11]
    assert game["position"].count("??") == hidden
    assert (game["status"], game["version"], game["moves"]) == ("playing", 0, 0)
    assert guest.new_game(variant)["position"] != game["position"]


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_winnable_deal_is_made_when_the_pool_is_empty(guest, variant):
    deal = Game.objects.get(pk=guest.new_game(variant, winnable=True)["id"]).deal
    assert line_wins(deal.start, deal.moves)


def test_the_pool_hands_out_each_deal_once_and_is_refilled(guest, run_worker):
    while pool.fill_next():
        pass
    waiting = Deal.objects.get(pooled=True, variant="kings", grade="gentle")

    first = guest.new_game("kings", winnable=True, grade="gentle")
    second = guest.new_game("kings", winnable=True, grade="gentle")

    assert first["deal"] == waiting.code != second["deal"]
    assert first["grade"] == second["grade"] == "gentle"
    run_worker()
    assert set(pool.levels().values()) == {1}


def test_a_code_deals_the_same_cards_to_someone_else(ann, guest):
    game = ann.new_game("hard")
    assert guest.new_game("hard", deal=game["deal"])["position"] == game["position"]


def test_a_game_from_a_won_position_is_over_at_once(guest, run_worker):
    game = guest.new_game("hard", position="- / - / - / - / - / - / -")
    assert (game["mode"], game["status"], game["elapsed_ms"]) == ("custom", "won", 0)
    assert not any(game[flag] for flag in ("stuck", "circling", "paused"))

    path = f"/api/v1/games/{game['id']}"
    assert len(guest.get(f"{path}/solution").json()["frames"]) == 1
    guest.get(f"{path}/review")
    run_worker()
    assert guest.get(f"{path}/review").json()["state"] == "done"


def test_a_secret_deal_has_no_code(ann, guest):
    game = ann.new_game("hard")
    Deal.objects.update(secret_until=timezone.now() + timedelta(hours=1))

    assert ann.game(game)["deal"] is None
    assert guest.get(f"/api/v1/deals/{game['deal']}").status_code == 404
    again = guest.post_json("/api/v1/games", {"variant": "hard", "deal": game["deal"]})
    assert again.status_code == 404


@pytest.mark.parametrize("route", ["signup", "login"])
def test_a_guest_keeps_their_games_on_joining(guest, route):
    if route == "login":
        ApiClient.logged_in("cleo")
    game = guest.play(guest.new_game("hard", position=ONE_TURN_FROM_HOME), "KS-1")

    body = {"username": "cleo", "password": PASSWORD}
    assert guest.post_json(f"/_allauth/browser/v1/auth/{route}", body).status_code == 200

    assert guest.game(game)["position"] == game["position"]
    assert Game.objects.get().player.user.username == "cleo"


def test_the_list_can_put_played_games_before_untouched_ones(ann):
    older, newer, untouched = ann.new_game(), ann.new_game(), ann.new_game()
    Game.objects.exclude(pk=untouched["id"]).update(moves=1)
    ann.play(older, "pause")

    listed = ann.get("/api/v1/games?order=played").json()["results"]
    assert [game["id"] for game in listed] == [older["id"], newer["id"], untouched["id"]]


def test_the_list_has_only_the_callers_games_newest_first(ann, bob):
    older, newer = ann.new_game("hard"), ann.new_game("easy")
    bob.new_game()
    ann.play(older, "resign")

    def listed(query=""):
        return [game["id"] for game in ann.get(f"/api/v1/games?{query}").json()["results"]]

    assert listed() == [newer["id"], older["id"]]
    assert listed("status=playing") == listed("variant=easy") == [newer["id"]]
    assert listed("page=2&page_size=1") == [older["id"]]
