"""The real cap takes minutes to reach, so these give the same tables less room."""

import math
from collections import Counter
from itertools import islice

import pytest

from solver.plain import plain_search
from solver.search import search
from tests.solver.answers import board_of, count_reachable, positions
from tests.solver.puzzles import puzzles

pytestmark = pytest.mark.slow

NODES = 20_000


@pytest.mark.parametrize("name", ["kings-deals", "hard-deals"])
@pytest.mark.parametrize("memory", [0, 2**15, 2**16])
def test_a_search_with_full_tables_never_guesses(name, memory):
    for label, wrong in (("winnable", False), ("lost", True)):
        for deal in positions(name, label)[:40]:
            assert search(board_of(deal), math.inf, NODES, memory)[0] is not wrong, deal


def test_a_search_gives_up_when_it_has_no_room_for_what_it_learns():
    outcomes = Counter()
    for deal in positions("hard-deals", "lost"):
        won, _, nodes = search(board_of(deal), math.inf, NODES, 2**15)
        if search(board_of(deal), math.inf, NODES)[0] is False and nodes < NODES:
            outcomes[won] += 1
    assert outcomes[None] > 0
    assert outcomes[False] > 0


def test_a_table_stops_growing_at_its_cap():
    """The plain search stores each position, and 4 kB holds 384: three quarters of 512 slots."""
    fitted = set()
    for position in islice(puzzles("hard", seed=4), 1500):
        board = board_of(position)
        if plain_search(board, 200) == "unknown" and plain_search(board, 700) == "lost":
            fits = count_reachable(position) <= 384
            assert plain_search(board, 700, 2 * 4096) == ("lost" if fits else "unknown"), position
            fitted.add(fits)
            if len(fitted) == 2:
                break
    assert fitted == {True, False}
