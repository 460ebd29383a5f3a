import pytest

from games import engine
from games.models import Verdict
from games.rules import VARIANTS, legal_moves, parse_position, play
from tests.support.positions import labelled


@pytest.fixture(scope="session")
def blunder():
    """A winnable Kings deal, some good moves, one that loses, and two moves more."""
    for text in labelled("kings-deals", "winnable"):
        position = parse_position(VARIANTS["kings"], text)
        good = engine.solve(position, 10).line[:4]
        for move in good:
            position = play(position, move)
        for bad in legal_moves(position):
            lost = play(position, bad)
            if engine.solve(lost, 10).verdict == Verdict.LOST and (more := _two_moves(lost)):
                return text, [str(move) for move in good], str(bad), more
    raise AssertionError("No deal has an early losing move.")


def _two_moves(position):
    for first in legal_moves(position):
        for second in legal_moves(play(position, first)):
            return [str(first), str(second)]
    return None
