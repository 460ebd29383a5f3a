"""How often the careful player wins: on fresh deals, and with fresh dice on those found fair."""

import math
import random
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import reduce

from benchmarks.solver.grades import mean_share
from benchmarks.solver.runs import print_heading, print_row
from benchmarks.solver.samples import shuffles
from benchmarks.solver.speed import wilson_interval
from games.rules import Position, parse_move, play
from solver import GRADED_VARIANTS, GRADES, careful, grade, is_fair, solve
from solver.limits import MOST_NODES
from solver.position import move_names, read_board

FRESH_TRIES = 5


def check_strength(deals: int, seed: int, variants: Sequence[str] = GRADED_VARIANTS) -> None:
    print_heading("Variant", "Winnable deals", *GRADES, "All shuffles", "A try")
    chance = random.Random(seed)
    for variant in variants:
        played, won, shuffled, seconds = Counter[str](), Counter[str](), 0, 0.0
        for count, deal, name in _winnable(variant, seed):
            started = time.thread_time()
            won[name] += _wins(deal, chance)
            seconds += time.thread_time() - started
            played[name] += 1
            shuffled = count
            if played.total() == deals:
                break
        print_row(
            variant,
            _share(won.total(), deals),
            *(f"{won[name]} of {played[name]}" for name in GRADES),
            _share(won.total(), shuffled),
            f"{seconds / deals * 1000:,.0f} ms",
        )


def check_fairness(
    deals: int, seed: int, variants: Sequence[str] = GRADED_VARIANTS, grades: Sequence[str] = GRADES
) -> None:
    """Finds so many fair deals of each grade, and plays each with dice that its test never used."""
    print_heading("Variant", "Grade", "Passed", "Time to find one", "Fresh tries won", "Share")
    chance = random.Random(seed)
    for variant in variants:
        for wanted in grades:
            graded = (deal for _, deal, name in _winnable(variant, seed) if name == wanted)
            fair: list[Position] = []
            tested, started = 0, time.thread_time()
            while len(fair) < deals:
                deal = next(graded)
                tested += 1
                if is_fair(variant, deal.piles, deal.face_down, seconds=None):
                    fair.append(deal)
            seconds = time.thread_time() - started
            wins = [sum(_wins(deal, chance) for _ in range(FRESH_TRIES)) for deal in fair]
            print_row(
                variant,
                wanted,
                f"{deals} of {tested:,}",
                f"{seconds / deals:.1f} s",
                f"{sum(wins)} of {deals * FRESH_TRIES}",
                mean_share([count / FRESH_TRIES for count in wins]),
            )


def _winnable(variant: str, seed: int) -> Iterator[tuple[int, Position, str]]:
    """The shuffles so far, a winnable deal and its grade. An unsettled shuffle counts as lost."""
    for count, deal in enumerate(shuffles(variant, seed), 1):
        found = solve(variant, deal.piles, deal.face_down, seconds=None, nodes=200_000)
        if found.verdict == "winnable" and (graded := grade(variant, deal.piles, deal.face_down)):
            yield count, deal, graded.name


def _wins(deal: Position, chance: random.Random) -> bool:
    """A try is cut short once it cannot be won, which the player is not told."""
    board = read_board(deal.variant.name, deal.piles, deal.face_down)
    won, moves = careful.play(board, chance.getrandbits(64), math.inf, MOST_NODES, True)
    if won and not reduce(play, map(parse_move, move_names(moves)), deal).is_won:
        raise SystemExit(f"The careful player's line does not win {deal}")
    return bool(won)


def _share(wins: int, tries: int) -> str:
    low, high = wilson_interval(wins, tries)
    return f"{wins / tries:.1%} of {tries:,} ({low:.1%} to {high:.1%})"
