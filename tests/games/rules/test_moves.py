import json

import pytest

from games.rules import VARIANTS, IllegalMoveError, legal_moves, parse_move, parse_position, play
from tests.support.positions import DATA

CASES = json.loads((DATA / "positions" / "rules.json").read_text())


def perft(position, depth):
    moves = list(legal_moves(position))
    return len(moves) if depth == 1 else sum(perft(play(position, m), depth - 1) for m in moves)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_moves_wins_and_move_counts_match_the_reference(case):
    position = parse_position(VARIANTS[case["variant"]], case["position"])
    assert sorted(map(str, legal_moves(position))) == sorted(case["moves"])
    assert position.is_won == case["won"]
    assert [perft(position, depth) for depth in (1, 2, 3, 4)] == case["perft"]


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        ("QS-3", "That card is not face up in any pile."),
        ("AS-F", "That card is not face up in any pile."),
        ("KH-F", "KH has cards on it"),
        ("KS-F", "KS is not next on its foundation"),
        ("KS-2", "already in pile 2"),
        ("QD-4", "QD does not build on KD"),
        ("QD-1", "Only a King"),
        ("KD-1", "whole pile"),
    ],
)
def test_an_illegal_move_names_its_cause(move, cause):
    position = parse_position(VARIANTS["hard"], "- / QS | KS / KH QD / KD / KC / - / -")
    with pytest.raises(IllegalMoveError, match=cause):
        play(position, parse_move(move))
