"""Solves a position."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from solver.limits import check_nodes, check_seconds
from solver.position import move_names, read_board
from solver.search import search

Verdict = Literal["winnable", "lost", "unknown"]


@dataclass(frozen=True)
class Solution:
    """What `solve` found, and the nodes and milliseconds that it took."""

    verdict: Verdict
    line: tuple[str, ...]  # every move to the win, such as "9S-6" or "AH-F"; empty unless winnable
    nodes: int
    ms: float


def solve(
    variant: str,
    piles: Sequence[Sequence[str]],
    face_down: Sequence[int],
    *,
    seconds: float | None = 1.0,
    nodes: int | None = None,
) -> Solution:
    """Search until the position is settled or either budget runs out.

    Piles list their cards from the bottom up, and absent cards are home. With `seconds=None` the
    answer repeats exactly. The search releases the GIL and shares nothing between calls.
    Raises ValueError for a position that no table could show.

    >>> piles = [["QS", "KS"], [], [], [], [], [], []]
    >>> found = solve("hard", piles, [1, 0, 0, 0, 0, 0, 0])
    >>> found.verdict, found.line
    ('winnable', ('KS-2', 'QS-F', 'KS-F'))
    >>> solve("hard", piles, [1, 0, 0, 0, 0, 0, 0], nodes=0).verdict
    'unknown'
    """
    started = time.perf_counter()
    seconds, nodes = check_seconds(seconds), check_nodes(nodes)
    board = read_board(variant, piles, face_down)
    won, moves, searched = search(board, seconds - (time.perf_counter() - started), nodes)
    return Solution(
        verdict="unknown" if won is None else "winnable" if won else "lost",
        line=move_names(moves),
        nodes=searched,
        ms=(time.perf_counter() - started) * 1000,
    )
