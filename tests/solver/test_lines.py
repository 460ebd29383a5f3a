import statistics
from itertools import pairwise

import pytest

from games.rules import FOUNDATION, parse_move, play
from tests.solver.answers import answer, positions, wins

DEALS = ("kings-deals", "hard-deals", "medium-deals", "easy-deals")


@pytest.mark.parametrize(("name", "most"), list(zip(DEALS, (53, 90, 85, 85), strict=True)))
def test_lines_are_short(name, most):
    lengths = [len(answer(deal).line) for deal in positions(name, "winnable")[:100]]
    assert statistics.median(lengths) <= most


@pytest.mark.parametrize("name", DEALS)
def test_no_move_of_a_line_can_be_left_out(name):
    for position in positions(name, "winnable")[:25]:
        line = answer(position).line
        for index, move in enumerate(line):
            assert not wins(position, line[index + 1 :]), (position, move)
            position = play(position, parse_move(move))


@pytest.mark.parametrize("name", DEALS)
def test_no_card_goes_to_two_piles_in_a_row(name):
    for deal in positions(name, "winnable")[:100]:
        for move, following in pairwise(map(parse_move, answer(deal).line)):
            assert move.card != following.card or following.target == FOUNDATION, deal
