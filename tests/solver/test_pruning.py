"""Replaying a line catches a false win. Only a search that prunes nothing catches a false loss."""

import random
from collections import Counter
from itertools import islice

import pytest

from games.rules import VARIANTS, legal_moves, play
from solver.plain import plain_search, refused_cards
from tests.solver.answers import answer, board_of, count_reachable, positions, wins
from tests.solver.puzzles import puzzles, twin_kings

pytestmark = pytest.mark.slow


def unpruned(position, nodes=5000):
    return plain_search(board_of(position), nodes)


# How many positions to try, and the fewest losses among them that make the test worth running.
SAMPLES = {"kings": (1500, 250), "hard": (4000, 700), "medium": (1500, 50), "russian": (4000, 700)}


@pytest.mark.parametrize("variant", VARIANTS)
def test_verdicts_agree_with_an_unpruned_search(variant):
    count, least_losses = SAMPLES.get(variant, (1500, 3))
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
def test_pruning_refuses_no_legal_move(variant):
    """A verdict shows a wrongly refused move only where no other move wins, which is rare."""
    for position in islice(puzzles(variant, seed=3), 600):
        assert not refused_cards(board_of(position)), position


def test_by_suit_whole_deals_and_each_move_after_them_agree_with_an_unpruned_search():
    """Only winnable positions can show a wrong proof of loss, or a harmful move taken as forced."""
    chance, confirmed = random.Random(1), Counter()
    for position in positions("russian-deals", "winnable")[:25]:
        while not position.is_won:
            kept = []
            for after in (play(position, move) for move in sorted(legal_moves(position))):
                verdict = answer(after).verdict
                if verdict == "winnable":
                    kept.append(after)
                else:
                    confirmed[unpruned(after)] += 1
            position = chance.choice(kept)
    assert confirmed["winnable"] == 0
    assert confirmed["lost"] > 25


def test_either_twin_king_may_be_the_one_on_the_table():
    """Counting marks the elder twin as surplus. To give only that one a footing is unsound."""
    for position in islice(twin_kings(seed=1), 1000):
        assert not refused_cards(board_of(position)), position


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
