"""Checks that grades predict: with fresh dice, and with a player who thinks another way."""

import random
import statistics
from collections import defaultdict
from collections.abc import Sequence
from itertools import islice

from benchmarks.solver.runs import print_heading, print_row, run_solver
from benchmarks.solver.samples import shuffles
from benchmarks.solver.second_player import second_player_wins
from games.rules import VARIANTS, Position
from solver import GRADES, blind_win_share, grade

FRESH_TRIES = 200
SECOND_PLAYER_TRIES = 5


def check_grades(deals: int, seed: int, variants: Sequence[str] = tuple(VARIANTS)) -> None:
    print_heading("Variant", "Grade", "Deals", "Same player, fresh dice", "Second player")
    chance = random.Random(seed)
    for variant in variants:
        winnable = (
            deal for deal in shuffles(variant, seed) if run_solver(deal).verdict == "winnable"
        )
        by_grade: dict[str, list[Position]] = defaultdict(list)
        for deal in islice(winnable, deals):
            found = grade(variant, deal.piles, deal.face_down)
            by_grade[found.name if found else "none"].append(deal)
        for name in (*GRADES, "none"):
            if group := by_grade[name]:
                fresh = [_fresh_share(deal, chance) for deal in group]
                second = [_second_share(deal, chance) for deal in group]
                print_row(
                    variant,
                    name,
                    f"{len(group) / deals:.0%}",
                    mean_share(fresh),
                    mean_share(second),
                )


def _fresh_share(deal: Position, chance: random.Random) -> float:
    seed = chance.getrandbits(64)
    return blind_win_share(
        deal.variant.name, deal.piles, deal.face_down, tries=FRESH_TRIES, seed=seed
    )


def _second_share(deal: Position, chance: random.Random) -> float:
    return statistics.mean(second_player_wins(deal, chance) for _ in range(SECOND_PLAYER_TRIES))


def mean_share(shares: list[float]) -> str:
    """With the half-width of its 95% interval."""
    mean = statistics.fmean(shares)
    if len(shares) == 1:
        return f"{mean:.1%}"
    return f"{mean:.1%} ± {1.96 * statistics.stdev(shares) / len(shares) ** 0.5:.1%}"
