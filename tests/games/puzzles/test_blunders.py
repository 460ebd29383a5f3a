import json
from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from accounts.players import delete_user
from games.models import Deal
from games.puzzles import blunders
from games.puzzles.models import PlayerRating, Puzzle
from tests.support.puzzles import HIDDEN, POSITION, RIGHT, WRONG, answer, next_reply, stored_puzzle


@pytest.fixture
def clock():
    with time_machine.travel(timezone.now(), tick=False) as traveller:
        yield traveller


@pytest.fixture
def blunder(ann, run_worker, clock):
    """Ann makes the same blunder twice in a game, which is then reviewed."""
    game = ann.play(ann.new_game(position=POSITION), *WRONG, "undo", *WRONG, "resign")
    ann.get(f"/api/v1/games/{game['id']}/review")
    run_worker()
    assert [blunders.measure_next(), blunders.measure_next()] == [True, False]
    return Puzzle.objects.get()


def test_a_blunder_comes_back_until_it_is_put_right(ann, blunder, clock):
    assert next_reply(ann).status_code == 409
    clock.shift(timedelta(days=3))
    mined = stored_puzzle()
    shown = next_reply(ann).json()
    assert (shown["id"], shown["own"], shown["rated"]) == (blunder.code, True, False)

    assert answer(ann, blunder, WRONG).json()["change"] is None
    # Trying again at once does not count.
    assert answer(ann, blunder, RIGHT).json()["worse"] == WRONG
    assert not PlayerRating.objects.exists()
    assert next_reply(ann).json()["id"] == mined.code
    answer(ann, mined, RIGHT)

    clock.shift(timedelta(days=3))
    assert next_reply(ann).json()["id"] == blunder.code
    answer(ann, blunder, RIGHT)
    clock.shift(timedelta(days=4))
    assert next_reply(ann).json()["code"] == "no_puzzles"


def test_it_is_its_players_alone(ann, bob, guest, owner, blunder, clock):
    clock.shift(timedelta(days=3))
    for other in (bob, guest):
        assert next_reply(other).status_code == 409
        assert other.get(f"/api/v1/puzzles/{blunder.code}").status_code == 404
        assert answer(other, blunder, RIGHT).status_code == 404
        assert other.get(f"/puzzle/{blunder.code}").status_code == 404
    assert ann.get(f"/puzzle/{blunder.code}").status_code == 200
    assert owner.get(f"/admin/puzzles/puzzle/{blunder.pk}/change/").status_code == 404


def test_it_waits_until_its_deal_is_no_secret(ann, blunder, clock):
    Deal.objects.update(secret_until=timezone.now() + timedelta(days=4))
    clock.shift(timedelta(days=3))
    assert next_reply(ann).status_code == 409
    assert answer(ann, blunder, RIGHT).status_code == 404
    clock.shift(timedelta(days=1))
    assert next_reply(ann).json()["id"] == blunder.code


def test_a_move_that_fresh_odds_find_sound_is_dropped(ann):
    stored_puzzle(owner=ann.player, choices=None, blunder=RIGHT[0])
    assert blunders.measure_next()
    assert not Puzzle.objects.exists()


def test_it_is_in_the_download_without_hidden_cards_and_goes_with_the_account(ann, blunder):
    [own] = json.loads(ann.get("/api/v1/me/data").getvalue())["own_puzzles"]
    assert own["blunder"] == WRONG[0]
    assert not [card for card in HIDDEN if card in own["position"]]
    delete_user(ann.user)
    assert not Puzzle.objects.exists()
