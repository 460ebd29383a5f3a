from dataclasses import replace

import pytest

import solver
from games import solving
from games.rules import VARIANTS, parse_position
from tests.support.positions import ONE_TURN_FROM_HOME


@pytest.mark.parametrize("kept", [slice(1, None), slice(-1)], ids=["illegal", "unfinished"])
def test_a_line_that_does_not_win_is_never_passed_on(monkeypatch, caplog, kept):
    position = parse_position(VARIANTS["hard"], ONE_TURN_FROM_HOME)
    true = solver.solve("hard", position.piles, position.face_down, seconds=10)
    assert true.verdict == "winnable"
    monkeypatch.setattr(solver, "solve", lambda *_, **__: replace(true, line=true.line[kept]))

    finding = solving.solve(position, 10)

    assert (finding.verdict, finding.line) == ("unknown", ())
    assert "does not win" in caplog.text
