import random
from datetime import timedelta

import pytest
import time_machine
from django.core.cache import cache
from django.utils import timezone

from config.base.rate_limits import RateLimit
from daily.boards.tasks import make_boards
from daily.models import Board
from games import engine
from games.help import odds as estimates
from games.help import tasks
from games.help.odds import estimate, is_known, sight_now
from games.help.tasks import RARITY_A_MOVE, WORKER_PATIENCE_SECONDS
from games.models import Deal, Game
from games.rules import VARIANTS, Position, legal_moves, parse_position, play
from games.rules.position import Sight
from tests.support.positions import A_GUESS, RUSSIAN_TRAP, THE_OTHER_WAY, face_down_cards, labelled

DEAL = labelled("kings-deals", "winnable")[0]


@pytest.fixture
def odds(ann, run_worker, monkeypatch):
    """The answer without its `ms`, with a worker at hand and no hurry."""
    monkeypatch.setattr(estimates, "LONGEST_SECONDS", 60)

    def ask(game):
        while (response := ann.odds(game)).status_code == 202:
            run_worker(["hints"])
        assert response.status_code == 200, response.content
        return response.json() | {"ms": None}

    return ask


def test_the_reply_is_the_commands_and_marks_the_game(ann, odds):
    game = ann.new_game("kings", position=DEAL)
    printed = engine.odds_json(engine.odds(Deal.objects.get().start, seconds=None))
    assert odds(game) == printed | {"version": 0, "ms": None}
    assert ann.game(game)["assisted"]


def test_by_suit_shares_are_of_all_arrangements_and_enough_of_them_can_be_won(ann, odds):
    found = odds(ann.new_game("russian", position=RUSSIAN_TRAP))
    assert 0.03 < found["share"] < 0.08
    assert round(found["share"] * found["samples"]) == estimates.SAMPLES
    assert (found["moves"]["8C-6"], found["moves"]["5H-2"]) == (found["share"], 0)
    plain = engine.odds(Deal.objects.get().start, samples=found["samples"], plain=True)
    assert found == engine.odds_json(plain) | {"version": 0, "ms": None}


def test_where_the_unseen_cards_lie_changes_nothing(ann, odds):
    start = parse_position(VARIANTS["kings"], DEAL)
    hidden = sorted(face_down_cards(DEAL))
    swap = dict(zip(hidden, reversed(hidden), strict=True))
    piles = tuple(tuple(swap.get(card, card) for card in pile) for pile in start.piles)
    other = str(Position(start.variant, piles, start.face_down))
    one, two = (odds(ann.new_game("kings", position=text)) for text in (DEAL, other))
    assert one == two
    assert 0 < one["share"] < 1


@pytest.mark.parametrize(("text", "winner"), [(A_GUESS, "KS-3"), (THE_OTHER_WAY, "KC-3")])
@pytest.mark.parametrize("back", ["undo", "restart"])
def test_a_card_once_seen_stays_known(ann, odds, text, winner, back):
    game = ann.new_game("hard", position=text)
    assert odds(game)["moves"] == {"KC-3": 0.5, "KS-3": 0.5}
    game = ann.play(game, "KC-3", back)
    known = odds(game)
    assert (known["best"], sorted(known["moves"].values())) == (winner, [0, 1])
    cache.clear()
    assert odds(game) == known


def test_memory_follows_any_run_of_actions(ann):
    game = ann.new_game("kings", position=DEAL)
    never_shown = face_down_cards(DEAL)
    dice = random.Random(3)
    for _ in range(80):
        moves = [str(move) for move in legal_moves(Game.objects.get().trail.position)]
        ann.act(game, dice.choice([*moves, *moves, "undo", "undo:3", "redo", "pause"]))
        game, stored = ann.game(game), Game.objects.get()
        never_shown &= face_down_cards(stored.position)
        if dice.random() < 0.3:
            assert sight_now(stored).unseen == never_shown
    assert sight_now(stored).seen


def test_a_stale_forbidden_or_late_question_is_refused_and_marks_nothing(ann):
    game = ann.play(ann.new_game("hard", position=A_GUESS), "KS-3")
    assert ann.odds(game, version=0).status_code == 409
    assert ann.odds(game, version="1").status_code == 400
    Game.objects.update(mode="race", limited_until=timezone.now() + timedelta(hours=1))
    assert ann.odds(game).json()["code"] == "no_help"
    assert ann.odds(ann.play(game, "resign")).json()["code"] == "game_over"
    assert not ann.game(game)["assisted"]


def test_a_slow_estimate_goes_to_the_worker_or_else_is_made_in_the_end(
    ann, run_worker, monkeypatch
):
    monkeypatch.setattr(estimates, "QUICK_SECONDS", 0)
    first, second = (ann.new_game("hard", position=A_GUESS) for _ in range(2))
    with time_machine.travel(timezone.now(), tick=False) as clock:
        assert [ann.odds(first).status_code for _ in range(2)] == [202, 202]
        assert run_worker(["hints"]) == ["games.help.tasks.estimate_odds"]
        assert ann.odds(first).json()["exact"]
        assert ann.odds(second).status_code == 202
        clock.shift(WORKER_PATIENCE_SECONDS + 0.1)
        assert ann.odds(second).json()["exact"]


def test_only_new_estimates_count_against_a_player(ann, bob, monkeypatch, prompt_odds):
    monkeypatch.setattr(estimates, "QUICK_ESTIMATES", RateLimit("estimates", 1))
    game = ann.new_game("hard", position=A_GUESS)
    with time_machine.travel(timezone.now(), tick=False):
        assert [ann.odds(game).status_code for _ in range(3)] == [200] * 3
        assert ann.odds(ann.play(game, "KS-3")).status_code == 429
        assert bob.odds(bob.new_game("hard", position=A_GUESS)).status_code == 200


def test_workers_prepare_the_first_positions_of_todays_board(db, settings, run_worker, monkeypatch):
    settings.YUKON_DAILY_VARIANTS, settings.YUKON_PREPARED_ODDS = ["kings"], 3
    monkeypatch.setattr(tasks, "TURN_SECONDS", 0)
    make_boards()
    assert run_worker().count("games.help.tasks.prepare_odds") == 3
    today, tomorrow = Board.objects.order_by("date")[:2]
    assert not is_known(tomorrow.deal_id, Sight(tomorrow.deal.start))
    with time_machine.travel(today.final_at):
        position = today.deal.start
        assert is_known(today.deal_id, Sight(position))
        nearest = min(
            estimate(today.deal_id, Sight(position)).choices,
            key=lambda choice: RARITY_A_MOVE * len(choice.moves) - choice.share,
        )
        for move in nearest.moves:
            position = play(position, move)
        assert is_known(today.deal_id, Sight(position))


def test_the_rescue_tells_bad_luck_from_a_mistake(ann, run_worker):
    def rescue(game):
        while (response := ann.hint(game)).status_code == 202:
            run_worker(["hints"])
        return response.json()["undo"], response.json()["bad_luck"]

    game = ann.play(ann.new_game("hard", position=A_GUESS), "KC-3")
    assert rescue(game) == (1, True)
    game = ann.play(game, "pause", "resume")
    assert rescue(game) == (1, True)
    assert rescue(ann.play(game, "undo", "redo")) == (1, False)
