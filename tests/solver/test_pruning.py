"""Replaying a line catches a false win. Only a search that prunes nothing catches a false loss."""

from collections import Counter
from itertools import islice

import pytest

from games.rules import VARIANTS, legal_moves, play
from solver.plain import plain_search
from solver.position import read_board
from tests.solver.answers import answer, wins
from tests.solver.puzzles import puzzles


def unpruned(position, nodes=5000):
    board = read_board(position.variant.name, position.piles, position.face_down)
    return plain_search(board, nodes)


def count_reachable(position):
    """By the game's own rules, and whatever the order of the piles."""
    seen, waiting = set(), [position]
    while waiting:
        position = waiting.pop()
        key = frozenset(zip(position.piles, position.face_down, strict=True))
        if key not in seen:
            seen.add(key)
            waiting += [play(position, move) for move in legal_moves(position)]
    return len(seen)


@pytest.mark.parametrize(
    ("variant", "count", "least_losses"),
    [("kings", 1500, 250), ("hard", 4000, 700), ("medium", 1500, 50), ("easy", 1500, 3)],
)
def test_verdicts_agree_with_an_unpruned_search(variant, count, least_losses):
    confirmed = Counter()
    for number, position in enumerate(islice(puzzles(variant, seed=1), count)):
        found = answer(position)
        if found.verdict == "winnable":
            if number % 7 == 0:  # replaying costs more than solving
                assert wins(position, found.line), position
            confirmed["winnable"] += 1
        else:
            assert found.verdict == "lost", position
            verdict = unpruned(position)
            assert verdict != "winnable", position
            confirmed[verdict] += 1
    assert confirmed["winnable"] > count / 4
    assert confirmed["lost"] >= least_losses


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_unpruned_search_has_every_legal_move_and_no_other(variant):
    """It visits each position of a lost game once, so the counts must match."""
    compared = 0
    for position in islice(puzzles(variant, seed=2), 600):
        if unpruned(position, 40) == "lost":
            size = count_reachable(position)
            assert unpruned(position, size) == "lost", position
            assert unpruned(position, size - 1) == "unknown", position
            compared += 1
    assert compared > 0
