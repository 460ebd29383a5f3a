"""Runs a search on one position, checks its answer, and times it by the thread's CPU clock."""

import statistics
import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce

from games.rules import Position, parse_move, play
from solver import solve
from solver.plain import plain_search
from solver.position import read_board

PLAIN_NODES = 1_000_000


@dataclass(frozen=True)
class Run:
    verdict: str
    ms: float
    moves: int = 0


def run_solver(position: Position) -> Run:
    started = time.thread_time()
    found = solve(position.variant.name, position.piles, position.face_down, seconds=1)
    ms = (time.thread_time() - started) * 1000
    if (
        found.verdict == "winnable"
        and not reduce(play, map(parse_move, found.line), position).is_won
    ):
        raise SystemExit(f"The solver's line does not win {position}")
    return Run(found.verdict, ms, len(found.line))


def run_plain_search(position: Position) -> Run:
    started = time.thread_time()
    board = read_board(position.variant.name, position.piles, position.face_down)
    verdict = plain_search(board, PLAIN_NODES)
    return Run(verdict, (time.thread_time() - started) * 1000)


def count_wrong(runs: Sequence[Run], labels: Sequence[str]) -> int:
    return sum(
        run.verdict not in (label, "unknown") for run, label in zip(runs, labels, strict=True)
    )


def describe(runs: Sequence[Run]) -> list[str]:
    """Settled, median time and mean time, as cells of a table."""
    times = [run.ms for run in runs]
    settled = sum(run.verdict != "unknown" for run in runs)
    return [
        f"{settled:,} of {len(runs):,}",
        f"{statistics.median(times):,.2f} ms",
        f"{statistics.mean(times):,.2f} ms",
    ]


def print_heading(*cells: str) -> None:
    print()
    print_row(*cells)
    print_row(*["---"] * len(cells))


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)
