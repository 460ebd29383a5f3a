"""The only door to the solver. Every winning line is replayed on the plain rules."""

import logging
from dataclasses import dataclass

import solver
from config.base.telemetry import metrics
from games.models import Verdict
from games.rules import IllegalMoveError, Move, Position, parse_move, play

logger = logging.getLogger(__name__)

GRADED_VARIANTS = frozenset(solver.GRADED_VARIANTS)


@dataclass(frozen=True)
class Finding:
    verdict: Verdict
    line: tuple[Move, ...]
    nodes: int
    ms: float


def solve(position: Position, seconds: float) -> Finding:
    found = solver.solve(position.variant.name, position.piles, position.face_down, seconds=seconds)
    verdict = Verdict(found.verdict)
    line = tuple(map(parse_move, found.line))
    if verdict == Verdict.WINNABLE and not line_wins(position, line):
        logger.error("The solver's line does not win %s: %s", position.variant.name, position)
        verdict, line = Verdict.UNKNOWN, ()
    metrics.SOLVES.observe(found.ms / 1000, position.variant.name, verdict.value)
    return Finding(verdict, line, found.nodes, found.ms)


def line_wins(position: Position, line: tuple[Move, ...]) -> bool:
    try:
        for move in line:
            position = play(position, move)
    except IllegalMoveError:
        return False
    return position.is_won


def grade(position: Position) -> tuple[str, float | None]:
    """A deal's grade and how often a blind player wins it; blank where a variant has none."""
    found = solver.grade(position.variant.name, position.piles, position.face_down)
    return (found.name, found.win_share) if found else ("", None)
