import random
import time
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games import engine
from games.deals import pool
from games.engine import Choice, Odds
from games.models import Deal
from games.puzzles import choices, mining, tasks
from games.puzzles.models import PUZZLE_VARIANTS, Puzzle
from games.rules import DECK, VARIANTS, deal_out, legal_moves, makes_progress, parse_position, play
from tests.support.puzzles import POSITION, RIGHT, answer, next_reply, stored_puzzle


@pytest.fixture
def _seeded(monkeypatch):
    random.seed(1)
    monkeypatch.setattr(
        mining, "shuffle", lambda name: deal_out(VARIANTS[name], random.sample(DECK, len(DECK)))
    )


@pytest.mark.parametrize(
    ("shares", "is_clear"),
    [
        ([0.7, 0.55], True),
        ([0.7, 0.56], False),
        ([0.7, 0.68, 0.5, 0.1], True),
        ([0.7, 0.67, 0.5, 0.1], False),
        ([0.7, 0.7, 0.1], False),
        ([0.5, 0], True),
        ([0.49, 0], False),
        ([1], False),
    ],
)
def test_what_is_clear(shares, is_clear):
    listed = tuple(Choice((), share, 0) for share in shares)
    assert mining.is_clear(Odds(shares[0], {}, listed, 400, 0, False, 0, 0)) is is_clear


@pytest.mark.slow
@pytest.mark.usefixtures("_seeded")
@pytest.mark.parametrize("variant", PUZZLE_VARIANTS)
def test_any_answer_to_a_mined_puzzle_gets_the_odds_of_the_position_it_reaches(db, variant):
    printed = StringIO()
    call_command("puzzles", "generate", "--variant", variant, "--count", "2", stdout=printed)
    puzzles = list(Puzzle.objects.order_by("pk"))
    assert printed.getvalue().splitlines() == [puzzle.position for puzzle in puzzles]
    assert (len(puzzles), Deal.objects.count()) == (2, 0)
    for puzzle in puzzles * 3:
        position, moves = puzzle.start, []
        while not makes_progress(position, move := random.choice(list(legal_moves(position)))):
            position, moves = play(position, move), [*moves, move]
        stored = choices.choice_made(puzzle, [*moves, move])
        fresh = engine.odds(position, seed=7).moves[move]
        assert stored["odds"] == pytest.approx(fresh, abs=0.13)


def test_a_position_is_refused_if_a_player_could_reach_one_without_odds(monkeypatch):
    position = parse_position(VARIANTS["kings"], POSITION)
    odds = engine.odds(position)
    assert len(choices.stored_choices(position, odds)) == 3
    short = Odds(1, {}, odds.choices[:2], 24, 0, True, 0, 0)
    assert choices.stored_choices(position, short) is None
    monkeypatch.setattr(choices, "MOST_ARRANGEMENTS", 1)
    assert choices.stored_choices(position, odds) is None


@pytest.mark.parametrize("arguments", [("kings", "0"), ("easy", "1")])
def test_the_command_refuses_what_it_cannot_do(arguments):
    with pytest.raises(CommandError, match=r"1 or more|invalid choice"):
        call_command("puzzles", "generate", "--variant", arguments[0], "--count", arguments[1])


def test_workers_keep_ahead_of_the_keenest_player(ann, bob, monkeypatch):
    monkeypatch.setattr(tasks, "WANTED_AHEAD", 2)
    monkeypatch.setattr(tasks, "mine", lambda variant, _: stored_puzzle(variant=variant))

    def count_after_work():
        while tasks.take_turn(deadline=0, is_spare=True):
            pass
        return [Puzzle.objects.filter(variant=name).count() for name in ("kings", "hard")]

    assert count_after_work() == [2, 2]
    for client in (ann, ann, bob):
        answer(client, Puzzle.objects.get(code=next_reply(client).json()["id"]), RIGHT)
    assert count_after_work() == [4, 2]


def test_a_waiting_player_wakes_a_worker_that_mines_within_the_fair_searchs_share(
    ann, settings, monkeypatch, run_worker
):
    def mine(variant, deadline):
        time.sleep(max(deadline - time.monotonic(), 0))
        return stored_puzzle(variant=variant)

    settings.YUKON_FAIR_SHARE, rests = 1, []
    monkeypatch.setattr(tasks, "PUZZLE_VARIANTS", ["kings"])
    monkeypatch.setattr(tasks, "mine", mine)
    monkeypatch.setattr(pool, "TURN_SECONDS", 0.2)
    monkeypatch.setattr(pool, "do_next", lambda _: False)
    monkeypatch.setattr(pool, "enqueue_later", lambda seconds, _: rests.append(seconds))
    assert next_reply(ann).status_code == 202
    run_worker()
    assert next_reply(ann).status_code == 200
    assert rests[0] > 99 * 0.2
    pool.find_fair_deals()
    assert Puzzle.objects.count() == 1
