import random
import re

import pytest

from games.models import Game
from games.rules import legal_moves
from tests.support.positions import face_down_cards, labelled


def cards_named(response):
    return set(re.findall(r"\b[A2-9TJQK][CDHS]\b", response.content.decode()))


@pytest.mark.slow
@pytest.mark.parametrize("variant", ["kings", "hard"])
def test_no_reply_names_a_card_that_is_face_down(ann, variant, prompt_odds):
    game = ann.new_game(variant, position=labelled(f"{variant}-deals", "winnable")[0])
    choose = random.Random(1).choice
    for _ in range(30):
        moves = [str(move) for move in legal_moves(Game.objects.get().trail.position)]
        replies = [ann.act(game, choose([*moves, *moves, "undo", "redo", "restart"]))]
        game = ann.game(game)
        replies += [ann.hint(game), ann.act(game, "undo", version=999), ann.get("/api/v1/games")]
        replies += [ann.get(f"/api/v1/deals/{game['deal']}"), ann.odds(game)]

        hidden = face_down_cards(Game.objects.get().position)
        assert cards_named(replies[0])
        assert not hidden & set().union(*map(cards_named, replies))


@pytest.mark.parametrize("route", ["review", "solution"])
def test_a_frame_hides_the_cards_that_were_face_down_in_it(ann, route):
    game = ann.new_game("hard", position=labelled("hard-deals", "winnable")[0])
    ann.play(game, "resign")
    first = ann.get(f"/api/v1/games/{game['id']}/{route}").json()["frames"][0]
    assert (first["position"], first["position"].count("??")) == (game["position"], 21)


def test_a_guess_at_a_hidden_card_is_refused_alike_wherever_it_lies(ann):
    text = labelled("hard-deals")[0]
    game = ann.new_game("hard", position=text)
    messages = {
        ann.act(game, f"{card}-{target}").json()["detail"]
        for card in face_down_cards(text)
        for target in "27F"
    }
    assert messages == {"That card is not face up in any pile."}


@pytest.mark.parametrize(
    ("method", "route"),
    [
        ("GET", ""),
        ("POST", "/actions"),
        ("POST", "/hint"),
        ("POST", "/odds"),
        ("GET", "/scores"),
        ("POST", "/try"),
        ("GET", "/review"),
        ("GET", "/solution"),
    ],
)
def test_a_game_is_its_players_alone(ann, bob, guest, method, route):
    game = ann.new_game()
    path, body = f"/api/v1/games/{game['id']}{route}", {"version": 0, "actions": ["resign"]}
    assert guest.send(method, path, body).status_code == 401
    guest.new_game()
    assert guest.send(method, path, body).status_code == 404
    assert bob.send(method, path, body).status_code == 404
    assert (ann.game(game)["status"], ann.game(game)["assisted"]) == ("playing", False)
