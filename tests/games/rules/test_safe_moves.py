import json

import pytest

from games.rules import VARIANTS, parse_position
from games.rules.moves import is_safe_home, legal_moves
from tests.support.positions import DATA

CASES = json.loads((DATA / "positions" / "safe.json").read_text())


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_safe_moves(case):
    position = parse_position(VARIANTS[case["variant"]], case["position"])
    safe = [str(move) for move in legal_moves(position) if is_safe_home(position, move)]
    assert sorted(safe) == case["safe"]
