"""The only caller of the solver. It checks each winning line against `games.rules`."""

import logging
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any

import solver
from config.base import metrics
from games.models import Verdict
from games.rules import Card, IllegalMoveError, Move, Position, parse_move, play

logger = logging.getLogger(__name__)

GRADED_VARIANTS = frozenset(solver.GRADED_VARIANTS)
MOST_SAMPLES = solver.MOST_SAMPLES
# The most arrangements that are tried for each winnable one wanted.
TRIES_A_WINNABLE = 100

Odds = solver.Odds[Move]
Choice = solver.Choice[Move]


@dataclass(frozen=True)
class Finding:
    verdict: Verdict
    line: tuple[Move, ...]
    nodes: int
    ms: float


@dataclass(frozen=True)
class CarefulGame:
    outcome: solver.Outcome
    line: tuple[Move, ...]


def solve(position: Position, seconds: float | None = None, *, nodes: int | None = None) -> Finding:
    """Give either budget. With `nodes` alone, the finding does not depend on the machine's load."""
    found = solver.solve(
        position.variant.name, position.piles, position.face_down, seconds=seconds, nodes=nodes
    )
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


def odds(
    position: Position,
    *,
    seen: Collection[Card] = (),
    samples: int = 200,
    seed: int = 0,
    nodes: int = solver.NODES_A_WORLD,
    nodes_in_all: int | None = None,
    seconds: float | None = None,
    plain: bool = False,
) -> Odds:
    """The odds for a player who knows the face-up cards and those in `seen`. See `solver.odds`.

    Few arrangements of a game built by suit can be won. So unless `plain` is set, its shares and
    `samples` count only those that can. The reply's `samples` says how many were found.
    """
    winnable_only = position.variant.by_suit and not plain
    found = solver.odds(
        position.variant.name,
        position.piles,
        position.face_down,
        seen=seen,
        samples=min(samples * TRIES_A_WINNABLE, MOST_SAMPLES) if winnable_only else samples,
        until_won=samples,
        seed=seed,
        nodes=nodes,
        nodes_in_all=nodes_in_all,
        seconds=seconds,
    )
    parsed = solver.Odds(
        share=found.share,
        moves={parse_move(move): share for move, share in found.moves.items()},
        choices=tuple(
            solver.Choice(tuple(map(parse_move, choice.moves)), choice.share, choice.wins)
            for choice in found.choices
        ),
        samples=found.samples,
        unsettled=found.unsettled,
        exact=found.exact,
        nodes=found.nodes,
        ms=found.ms,
    )
    return parsed.if_winnable() if winnable_only else parsed


def odds_json(found: Odds) -> dict[str, Any]:
    """The odds as `yukon odds` prints them and the API sends them: shares of all arrangements."""
    found = found.plain or found
    return {
        "share": None if found.share is None else round(found.share, 5),
        "moves": {str(move): round(share, 5) for move, share in found.moves.items()},
        "best": str(found.best) if found.best else None,
        "samples": found.samples,
        "unsettled": found.unsettled,
        "exact": found.exact,
        "ms": round(found.ms, 3),
    }


def play_carefully(position: Position, seed: int = 0, seconds: float = 10.0) -> CarefulGame:
    """One try by the careful player. Seed 0 wins every fair deal."""
    game = solver.play_carefully(
        position.variant.name, position.piles, position.face_down, seed=seed, seconds=seconds
    )
    line = tuple(map(parse_move, game.line))
    if game.outcome == "won" and not line_wins(position, line):
        logger.error("The careful line does not win %s: %s", position.variant.name, position)
        return CarefulGame("unfinished", ())
    return CarefulGame(game.outcome, line)


def fair_tries(position: Position, start: int) -> Iterator[bool]:
    """Whether each try of the test for a fair deal is won, from number `start` on."""
    return solver.fair_tries(position.variant.name, position.piles, position.face_down, start=start)
