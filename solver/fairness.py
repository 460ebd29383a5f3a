"""The careful player's games, and the deals that it wins reliably."""

import math
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from solver.careful import play
from solver.limits import MOST_NODES, check_seconds
from solver.position import move_names, read_board

Outcome = Literal["won", "lost", "unfinished"]

# A fair deal is won this many times running. docs/developers/performance.md has the win rates.
FAIR_TRIES = 12
# A try that needs more counts as lost. A limit of time would make the verdict depend on load.
NODES_A_TRY = 5_000_000


@dataclass(frozen=True)
class CarefulGame:
    """Every move of one try: to the win, to the last progress, or until time ran out."""

    outcome: Outcome
    line: tuple[str, ...]


def play_carefully(
    variant: str,
    piles: Sequence[Sequence[str]],
    face_down: Sequence[int],
    *,
    seed: int = 0,
    seconds: float | None = 10.0,
) -> CarefulGame:
    """One try by a player who takes the route with the best odds, never peeks and never undoes.

    A seed always gives the same game, and seed 0 wins every fair deal.

    >>> play_carefully("hard", [["QS", "KS"], [], [], [], [], [], []], [1, 0, 0, 0, 0, 0, 0])
    CarefulGame(outcome='won', line=('KS-2', 'QS-F', 'KS-F'))
    """
    board = read_board(variant, piles, face_down)
    won, moves = play(board, seed % 2**64, check_seconds(seconds), MOST_NODES, False)
    return CarefulGame("unfinished" if won is None else "won" if won else "lost", move_names(moves))


def is_fair(
    variant: str,
    piles: Sequence[Sequence[str]],
    face_down: Sequence[int],
    *,
    seconds: float | None = None,
) -> bool:
    """Whether the careful player wins this deal reliably. False too if `seconds` run out first.

    A winnable deal with no face-down card is fair.

    >>> is_fair("hard", [["QS", "KS"], [], [], [], [], [], []], [1, 0, 0, 0, 0, 0, 0])
    True
    """
    board = read_board(variant, piles, face_down)
    deadline = time.monotonic() + check_seconds(seconds)
    return all(
        play(board, seed, deadline - time.monotonic(), NODES_A_TRY, True)[0]
        for seed in range(FAIR_TRIES if any(face_down) else 1)
    )


def fair_tries(
    variant: str, piles: Sequence[Sequence[str]], face_down: Sequence[int], *, start: int = 0
) -> Iterator[bool]:
    """Whether each try of the test is won, from number `start` on, for testing a little at a time.

    The deal is fair if all are.

    >>> all(fair_tries("hard", [["QS", "KS"], [], [], [], [], [], []], [1, 0, 0, 0, 0, 0, 0]))
    True
    """
    board = read_board(variant, piles, face_down)
    seeds = range(start, FAIR_TRIES if any(face_down) else 1)
    return (bool(play(board, seed, math.inf, NODES_A_TRY, True)[0]) for seed in seeds)
