import random

import pytest
import time_machine
from django.utils import timezone

from config.base.rate_limits import RateLimit
from games import engine
from games.help import known, tasks
from games.help.hints import Effort
from games.help.tasks import WORKER_PATIENCE_SECONDS
from games.models import Deal, Game, Hint, Verdict
from games.rules import legal_moves, parse_move
from tests.support.positions import CIRCLING, LABELLED_VARIANTS, ONE_TURN_FROM_HOME, labelled

WINNABLE = labelled("kings-deals", "winnable")[0]


@pytest.fixture
def answer(ann, run_worker):
    """A hint, with a worker at hand if one is needed."""

    def ask(game):
        while (response := ann.hint(game)).status_code == 202:
            run_worker()
        assert response.status_code == 200, response.content
        return response.json()

    return ask


@pytest.fixture
def no_quick_search(monkeypatch):
    monkeypatch.setattr(tasks, "QUICK", Effort(0, 0))


def test_a_hint_gives_a_move_and_its_reason_and_marks_the_game(ann, answer):
    game = ann.new_game("hard", position="- / QS | KS / - / - / - / - / -")
    hint = answer(game)
    assert (hint["version"], hint["verdict"], hint["undo"]) == (0, "winnable", None)
    assert (hint["move"][:2], hint["reason"]) == ("KS", "Turns up a hidden card.")
    assert ann.play(game, hint["move"], "finish")["assisted"]


def test_a_stale_question_is_refused_and_marks_nothing(ann):
    game = ann.play(ann.new_game("hard", position=ONE_TURN_FROM_HOME), "KH-F")
    response = ann.hint(game, version=0)
    assert (response.status_code, response.json()["game"]["assisted"]) == (409, False)


@pytest.mark.slow
@pytest.mark.parametrize("variant", LABELLED_VARIANTS)
def test_following_hints_wins_without_circling_after_stray_moves(ann, answer, variant):
    game = ann.new_game(variant, position=labelled(f"{variant}-deals", "winnable")[1])
    dice = random.Random(variant)
    strays, visited = 6, set()
    while game["status"] == "playing":
        hint = answer(game)
        if hint["verdict"] == "lost":
            game, visited = ann.play(game, f"undo:{hint['undo']}"), set()
        elif strays and dice.random() < 0.2:
            moves = [str(move) for move in legal_moves(Game.objects.get().trail.position)]
            stray = dice.choice(moves + ["undo"] * (game["depth"] > 0))
            game, visited, strays = ann.play(game, stray), set(), strays - 1
        else:
            game = ann.play(game, hint["move"])
            assert game["position"] not in visited
            visited.add(game["position"])
    assert (game["status"], strays) == ("won", 0)


@pytest.mark.postgresql
def test_a_stored_move_gives_way_only_to_a_shorter_line(ann):
    ann.new_game("hard", position="KS QH / KC / KH / - / - / - / -")
    deal = Deal.objects.get()
    short = [parse_move(move) for move in ("QH-F", "KS-F", "KC-F", "KH-F")]
    long = [parse_move("QH-2"), *short]
    for line, expected in [(long, "QH-2"), (short, "QH-F"), (long, "QH-F")]:
        known.remember(deal, deal.start, Verdict.WINNABLE, line)
        assert known.recall(deal, deal.start).move == expected


def test_a_lost_position_is_traced_to_the_last_winnable_one(ann, answer, blunder):
    text, good, bad, more = blunder
    game = ann.play(ann.new_game("kings", position=text), *good, bad, *more)
    hint = answer(game)
    assert (hint["verdict"], hint["move"], hint["undo"]) == ("lost", None, 3)
    assert answer(ann.play(game, "undo:3"))["verdict"] == "winnable"


def test_a_deal_that_never_could_be_won_has_nothing_to_go_back_to(ann, answer):
    game = ann.new_game("kings", position=labelled("kings-deals", "lost")[0])
    hint = answer(ann.play(game, "7H-1"))
    assert (hint["verdict"], hint["undo"], hint["deal_lost"]) == ("lost", None, True)


def test_a_circling_game_is_not_offered_its_only_move(ann, answer):
    hint = answer(ann.new_game("hard", position=CIRCLING))
    assert (hint["verdict"], hint["move"]) == ("lost", None)


def test_a_solver_out_of_budget_says_so_and_suggests_a_move(
    ann, answer, no_quick_search, monkeypatch
):
    monkeypatch.setattr(tasks, "WORKER", Effort(1e-9, 1, must_answer=True, stores_unknown=True))
    game = ann.new_game("kings", position=WINNABLE)
    hint = answer(game)
    assert hint["verdict"] == "unknown"
    assert not ann.game(game)["stuck"]
    assert ann.act(game, hint["move"]).status_code == 200


def test_a_long_search_goes_to_the_hint_queue(ann, run_worker, no_quick_search):
    game = ann.new_game("kings", position=WINNABLE)
    with time_machine.travel(timezone.now(), tick=False):
        assert [ann.hint(game).status_code for _ in range(3)] == [202] * 3
        assert run_worker(["hints"]) == ["games.help.tasks.search_hint"]
        assert ann.hint(game).json()["verdict"] == "winnable"


def test_with_no_worker_the_request_searches_by_itself(ann, no_quick_search):
    game = ann.new_game("kings", position=WINNABLE)
    with time_machine.travel(timezone.now(), tick=False) as clock:
        assert ann.hint(game).status_code == 202
        clock.shift(WORKER_PATIENCE_SECONDS + 0.1)
        assert ann.hint(game).json()["verdict"] == "winnable"


def test_one_player_cannot_occupy_the_workers(ann, bob, no_quick_search, monkeypatch):
    monkeypatch.setattr(tasks, "LONG_SEARCHES", RateLimit("long searches", 2))
    with time_machine.travel(timezone.now(), tick=False):
        replies = [ann.hint(ann.new_game("kings", position=WINNABLE)) for _ in range(3)]
        assert [reply.status_code for reply in replies] == [202, 202, 429]
        assert bob.hint(bob.new_game("kings", position=WINNABLE)).status_code == 202


def test_a_line_that_does_not_win_is_never_passed_on(ann, monkeypatch):
    ann.new_game("kings", position=WINNABLE)
    false_claim = engine.solver.Solution("winnable", ("AH-F",), 1, 1.0)
    monkeypatch.setattr(engine.solver, "solve", lambda *_, **__: false_claim)
    assert engine.solve(Deal.objects.get().start, 1).verdict == Verdict.UNKNOWN
    assert not Hint.objects.exists()


def test_a_player_has_one_place_in_the_hint_queue(ann, bob, run_worker, no_quick_search):
    for client in (ann, ann, ann, bob):
        assert client.hint(client.new_game("kings", position=WINNABLE)).status_code == 202
    assert len(run_worker(["hints"])) == 2


def test_hints_along_a_deals_own_line_need_no_search_and_no_row(ann, no_quick_search):
    game = ann.new_game("kings", winnable=True)
    while game["status"] == "playing":
        game = ann.play(game, ann.hint(game).json()["move"])
    assert (game["moves"], Hint.objects.count()) == (len(Game.objects.get().deal.moves), 0)


def test_a_long_way_back_is_walked_by_the_worker_and_only_once(ann, run_worker):
    game = ann.play(ann.new_game("hard", position=CIRCLING), *["QD-2", "QD-1"] * 300)
    assert ann.hint(game).status_code == 202
    run_worker(["hints"])
    assert ann.hint(game).json()["verdict"] == "lost"
