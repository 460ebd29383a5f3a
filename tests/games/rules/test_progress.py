import json

import pytest

from games.rules import VARIANTS, how_far, parse_position
from tests.support.positions import DATA

CASES = json.loads((DATA / "positions" / "how-far.json").read_text())


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_how_far(case):
    start, position = (
        parse_position(VARIANTS[case["variant"]], case[name]) for name in ("start", "position")
    )
    assert how_far(start, position) == case["how_far"]
