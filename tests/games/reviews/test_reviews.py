from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from config.base.store import store
from games import frames
from games.models import Deal, Game, Review
from games.reviews import tasks
from games.reviews.tasks import take_next_turn, waiting_reviews
from games.tasks import resume_unfinished_work
from tests.support.positions import CIRCLING, ONE_TURN_FROM_HOME


@pytest.fixture
def lost_game(ann, blunder):
    text, good, bad, more = blunder
    return ann.play(ann.new_game("kings", position=text), *good, bad, *more, "resign")


def review(client, game):
    return client.get(f"/api/v1/games/{game['id']}/review").json()


def solution(client, game, frame):
    return client.get(f"/api/v1/games/{game['id']}/solution?frame={frame}")


def test_a_review_marks_the_losing_move_and_a_better_one(ann, lost_game, blunder, run_worker):
    text, good, bad, _ = blunder
    waiting = review(ann, lost_game)
    assert (waiting["state"], waiting["done"], waiting["total"]) == ("working", 0, 8)
    run_worker()
    done = review(ann, lost_game)

    assert [frame["verdict"] for frame in done["frames"]] == ["winnable"] * 5 + ["lost"] * 3
    mistake = done["frames"][done["turning_point"]]
    assert (done["state"], done["turning_point"], mistake["action"]) == ("done", 5, bad)
    assert not ann.game(lost_game)["assisted"]

    line = [frame["action"] for frame in solution(ann, lost_game, 4).json()["frames"][1:]]
    assert line[0] == mistake["better"]
    assert ann.play(ann.new_game("kings", position=text), *good, *line)["status"] == "won"


def test_a_lost_or_absent_frame_has_no_solution(ann, lost_game):
    assert solution(ann, lost_game, 5).json()["code"] == "no_solution"
    assert "frames 0 to 7" in solution(ann, lost_game, 8).json()["detail"]


def test_frames_show_undos_and_spell_out_redo_and_auto_complete(ann, run_worker):
    game = ann.new_game("hard", position=ONE_TURN_FROM_HOME)
    game = ann.play(game, "KS-1", "pause", "undo", "redo", "finish")
    review(ann, game)
    run_worker()
    done = review(ann, game)
    assert [frame["action"] for frame in done["frames"]] == [
        *(None, "KS-1", "undo", "KS-1"),
        *("QS-F", "KS-F", "KH-F", "KD-F", "KC-F"),
    ]
    assert {frame["verdict"] for frame in done["frames"]} == {"winnable"}
    assert done["turning_point"] is None


def test_a_very_long_game_is_reviewed_without_its_detours(ann, monkeypatch):
    monkeypatch.setattr(frames, "MAX_FRAMES", 10)
    game = ann.new_game("hard", position=CIRCLING)
    game = ann.play(game, *["QD-2", "QD-1"] * 10, "QD-2", "resign")
    assert [frame["action"] for frame in review(ann, game)["frames"]] == [None, "QD-2"]


def test_a_game_in_play_has_no_review_or_solution(ann):
    game = ann.new_game()
    assert review(ann, game)["code"] == solution(ann, game, 0).json()["code"] == "game_in_play"


def test_a_secret_deal_is_only_replayed(ann, lost_game, run_worker):
    Deal.objects.update(secret_until=timezone.now() + timedelta(hours=1))
    review(ann, lost_game)
    run_worker()
    replay = review(ann, lost_game)
    assert replay["state"] == "secret"
    assert {(frame["verdict"], frame["better"]) for frame in replay["frames"]} == {(None, None)}
    assert solution(ann, lost_game, 0).status_code == 403


def test_the_sweep_finishes_a_review_whose_task_was_lost(ann, lost_game, run_worker):
    Review.objects.create(game_id=lost_game["id"])
    with time_machine.travel(timezone.now() + timedelta(minutes=1)):
        resume_unfinished_work()
        run_worker()
    assert review(ann, lost_game)["state"] == "done"


def test_a_long_game_that_never_repeats_keeps_only_its_progress(ann, monkeypatch):
    monkeypatch.setattr(frames, "MAX_FRAMES", 3)
    game = ann.new_game("hard", position="KS QH / KC QD / KH / KD QS / - / - / -")
    game = ann.play(game, "QS-3", "QD-F", "QH-2", "QS-4", "QH-F", "resign")
    shown = [frame["action"] for frame in review(ann, game)["frames"]]
    assert shown == [None, None, "QD-F", None, "QH-F"]


def test_a_long_log_is_read_once(ann, django_assert_max_num_queries):
    game = ann.new_game("hard", position=CIRCLING)
    game = ann.play(game, *["QD-2", "QD-1"] * 200, "resign")
    first = review(ann, game)
    with django_assert_max_num_queries(10) as asked:
        assert review(ann, game) == first
    assert "games_logpart" not in str(asked.captured_queries)


def test_a_long_game_in_play_leaves_no_copy_of_each_version_in_the_cache(ann):
    game = ann.play(ann.new_game("hard", position=CIRCLING), *["QD-2", "QD-1"] * 150)
    stored = []
    for move in ["QD-2", "QD-1"] * 2:
        game = ann.play(game, move)
        assert ann.get(f"/api/v1/games/{game['id']}/progress").status_code == 200
        assert len(frames.game_frames(Game.objects.get())) == game["version"] + 1
        stored += store().backend.run("SELECT count(*) FROM entry WHERE instr(key, ?)", game["id"])
    assert stored == [(2,)] * 4


@pytest.mark.slow
def test_a_review_done_in_many_turns_finds_the_same(ann, lost_game, run_worker, monkeypatch):
    review(ann, lost_game)
    run_worker()
    at_once = review(ann, lost_game)
    Review.objects.all().delete()
    monkeypatch.setattr(tasks, "TURN_SECONDS", 0)
    review(ann, lost_game)
    take_next_turn()
    assert review(ann, lost_game)["done"] == 1
    run_worker()
    assert review(ann, lost_game) == at_once


@pytest.mark.postgresql
def test_many_reviews_from_one_player_take_one_place_in_line(ann, bob, run_worker):
    def ask(client):
        game = client.play(client.new_game("hard", position=ONE_TURN_FROM_HOME), "resign")
        review(client, game)
        return game

    for _ in range(10):
        ask(ann)
    last = ask(bob)
    resume_unfinished_work()
    for _ in range(2):
        take_next_turn()
    assert review(bob, last)["state"] == "done"
    assert "games.reviews.tasks.review_games" in run_worker()
    assert not waiting_reviews().exists()
