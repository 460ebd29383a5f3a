import json
from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from accounts.models import Player
from accounts.players import delete_user
from games.models import Deal
from games.play.tasks import prune_guests
from games.puzzles.answers import MISTAKES
from games.puzzles.mining import TOSS_UP_CEILING
from games.puzzles.models import Answer, PlayerRating, Progress, Puzzle
from games.reviews.explanations import SENTENCES
from tests.support.api import PASSWORD
from tests.support.puzzles import HIDDEN, RIGHT, WORST, WRONG, answer, next_reply, stored_puzzle


@pytest.fixture
def puzzle(db):
    return stored_puzzle()


def record(client):
    return client.get("/api/v1/puzzles/record").json()


def test_a_puzzle_shows_only_the_table(guest, puzzle):
    for reply in (guest.get(f"/api/v1/puzzles/{puzzle.code}"), next_reply(guest)):
        shown = reply.json()
        assert "?? ?? ?? ?? | 7H" in shown["position"]
        assert not [card for card in HIDDEN if card in reply.text]
        del shown["position"], shown["foundations"]
        assert shown == {
            "id": puzzle.code,
            "variant": "kings",
            "own": False,
            "answered": False,
            "rated": True,
            "rating": 1000,
        }


@pytest.mark.postgresql
def test_each_puzzle_stays_until_it_is_answered_and_comes_once(ann, settings):
    settings.YUKON_FAIR_SHARE = 33
    left = {each.code: each for each in (stored_puzzle() for _ in range(4))}
    while left:
        [code] = {next_reply(ann).json()["id"] for _ in range(3)}
        answer(ann, left.pop(code), WRONG)
    assert next_reply(ann).status_code == 202


def test_a_site_that_mines_nothing_says_so(ann):
    assert next_reply(ann).json()["code"] == "no_puzzles"


def test_a_game_without_hidden_cards_has_no_puzzles(ann):
    reply = next_reply(ann, "easy")
    assert (reply.status_code, "Choose one of kings, hard" in reply.text) == (400, True)


@pytest.mark.postgresql
@pytest.mark.parametrize("rating", [600, 1200, 1800])
def test_the_next_puzzle_suits_the_rating(ann, rating):
    codes = {each: stored_puzzle(rating=each).code for each in (600, 1200, 1800)}
    PlayerRating.objects.create(player=ann.player, rating=rating)
    assert next_reply(ann).json()["id"] == codes[rating]


def test_a_right_answer_raises_the_player_and_lowers_the_puzzle(ann, puzzle):
    assert answer(ann, puzzle, RIGHT).json() == {
        "right": True,
        "choice": RIGHT,
        "best": RIGHT,
        "best_odds": 1,
        "odds": 1,
        "worse": WRONG,
        "worse_odds": 0.5,
        "reason": "Moving the A♠ turns up no card.",
        "rating": 1162,
        "change": 162,
        "puzzle_rating": 838,
    }
    puzzle.refresh_from_db()
    assert (puzzle.answered, puzzle.solved) == (1, 1)


def test_only_the_first_answer_is_rated_and_it_can_be_sent_again(ann, puzzle):
    first = answer(ann, puzzle, WORST).json()
    assert (first["right"], first["odds"], first["worse"], first["change"]) == (
        False,
        0,
        WORST,
        -162,
    )
    assert first["reason"] == "The 7♥ needs the 8♠ more than the 7♦ does."
    assert answer(ann, puzzle, WORST).json() == first
    again = answer(ann, puzzle, RIGHT).json()
    assert (again["right"], again["change"], again["rating"]) == (True, None, 838)
    assert Puzzle.objects.values_list("answered", "solved").get() == (1, 0)
    assert ann.get(f"/api/v1/puzzles/{puzzle.code}").json()["rated"] is False


def test_moves_that_make_no_progress_are_free(ann, puzzle):
    assert answer(ann, puzzle, ["8S-2", "8S-3", "KH-1", "7H-1"]).json()["right"]


@pytest.mark.parametrize(
    ("moves", "code", "cause"),
    [
        ([], "answer_unfinished", "must end with a move that makes progress"),
        (["8S-2"], "answer_unfinished", "must end with a move that makes progress"),
        (["7H-2"], "illegal_move", "7H does not build on 9H"),
        (["KS-1"], "illegal_move", "not face up"),
        # The same whether or not the card that would turn up is the one named.
        (["7H-3", "KS-1"], "answer_too_long", "7H-3 makes progress"),
        (["7H-3", "AC-1"], "answer_too_long", "7H-3 makes progress"),
        (["undo"], "invalid_request", "'undo' is not a move"),
        ("7H-3", "invalid_request", "Expected a list"),
        (["8S-2", "8S-3"] * 100 + RIGHT, "invalid_request", "at most 200 moves"),
    ],
)
def test_a_bad_answer_names_its_cause_and_rates_nothing(ann, puzzle, moves, code, cause):
    reply = answer(ann, puzzle, moves)
    assert (reply.status_code, reply.json()["code"]) == (400, code)
    assert cause in reply.json()["detail"]
    assert not Answer.objects.exists()
    assert not PlayerRating.objects.exists()


@pytest.mark.postgresql
@pytest.mark.parametrize("code", ["nothing", "a%00b"])
def test_an_unknown_puzzle_is_not_found(ann, code):
    assert ann.get(f"/api/v1/puzzles/{code}").status_code == 404


def test_a_toss_up_stays_with_the_low_ratings(ann, puzzle):
    toss_up = stored_puzzle(choices=puzzle.choices[:2], rating=TOSS_UP_CEILING)
    assert answer(ann, toss_up, WRONG).json()["puzzle_rating"] == TOSS_UP_CEILING


def test_a_retired_puzzle_is_not_given_and_rates_nothing(ann, editor, puzzle):
    next_reply(ann)
    other = stored_puzzle()
    editor.submit(f"/admin/puzzles/puzzle/{puzzle.pk}/retire/", why="")
    assert next_reply(ann).json()["id"] == other.code
    assert answer(ann, puzzle, RIGHT).json()["change"] is None


def test_staff_see_the_rating_and_the_success_rate(ann, bob, editor, puzzle):
    answer(ann, puzzle, RIGHT)
    rating = answer(bob, puzzle, WRONG).json()["puzzle_rating"]
    for address in ("/admin/puzzles/puzzle/", f"/admin/puzzles/puzzle/{puzzle.pk}/change/"):
        page = editor.open(address).text
        assert (f">{rating}" in page, "50%" in page) == (True, True)


def test_a_guest_moves_no_puzzle_and_keeps_their_rating_at_sign_up(guest, puzzle):
    assert answer(guest, puzzle, RIGHT).json()["rating"] == 1162
    assert Puzzle.objects.values_list("rating", "answered").get() == (1000, 0)
    stored_puzzle(), stored_puzzle()
    waiting, before = next_reply(guest).json(), record(guest)
    guest.post_json("/_allauth/browser/v1/auth/signup", {"username": "cy", "password": PASSWORD})
    assert guest.get("/api/v1/me").json()["username"] == "cy"
    assert (next_reply(guest).json(), record(guest)) == (waiting, before)
    assert Progress.objects.get().used == 1


@pytest.mark.postgresql
def test_logging_in_keeps_the_accounts_rating_and_repeats_no_puzzle(ann, guest, puzzle):
    answer(ann, puzzle, WRONG)
    second = stored_puzzle()
    assert next_reply(ann).json()["id"] == second.code
    for each in (puzzle, second):
        answer(guest, each, RIGHT)
    guest.post_json("/_allauth/browser/v1/auth/login", {"username": "ann", "password": PASSWORD})
    assert [point["rating"] for point in record(guest)["history"]] == [838]
    assert record(guest)["rating"] == 838
    assert next_reply(guest).json()["code"] == "no_puzzles"


def test_a_guest_who_only_solves_puzzles_is_kept(guest, puzzle):
    answer(guest, puzzle, RIGHT)
    Player.objects.update(created_at=timezone.now() - timedelta(days=100))
    prune_guests()
    assert not Player.objects.get().is_deleted
    with time_machine.travel(timezone.now() + timedelta(days=91)):
        prune_guests()
    assert Player.objects.get().is_deleted


def test_a_position_is_played_out_only_once_it_is_answered(ann, puzzle):
    address = f"/api/v1/puzzles/{puzzle.code}/play"
    assert ann.post_json(address).json()["code"] == "not_answered"
    shown = next_reply(ann).json()["position"]
    answer(ann, puzzle, WRONG)
    game = ann.post_json(address).json()
    assert (game["position"], game["mode"]) == (shown, "custom")
    assert ann.play(game, *RIGHT)["position"].count("| KS") == 1
    assert Deal.objects.values_list("source", "pooled").get() == ("custom", False)


@pytest.mark.postgresql
def test_the_record_has_each_rating_and_the_commonest_mistakes(ann, guest):
    ratings = [
        answer(ann, stored_puzzle(), moves).json()["rating"]
        for moves in (WRONG, WORST, RIGHT, WORST)
    ]
    found = record(ann)
    assert [point["rating"] for point in found["history"]] == ratings
    assert (found["answered"], found["solved"]) == (4, 1)
    assert found["mistakes"] == [
        {"mistake": "place", "count": 2},
        {"mistake": "hidden", "count": 1},
    ]
    assert record(guest) == {
        "rating": 1000,
        "answered": 0,
        "solved": 0,
        "history": [],
        "mistakes": [],
    }


def test_each_kind_of_mistake_comes_from_a_reason_of_the_coach():
    assert set(MISTAKES) <= set(SENTENCES)


def test_answers_are_in_the_download_and_go_with_the_account(ann, puzzle):
    answer(ann, puzzle, WORST)
    data = json.loads(ann.get("/api/v1/me/data").getvalue())
    assert round(data["puzzle_rating"]["rating"]) == 838
    assert [(each["moves"], each["right"]) for each in data["puzzle_answers"]] == [(WORST, False)]
    delete_user(ann.user)
    assert [model.objects.count() for model in (Answer, PlayerRating, Progress)] == [0, 0, 0]
    assert Puzzle.objects.get().answered == 1
