"""Times the odds of opening positions, beside a plain Python loop over `solver.solve`."""

import math
import random
import statistics
import time
from dataclasses import replace
from functools import reduce
from itertools import islice

from benchmarks.solver.runs import print_heading, print_row
from benchmarks.solver.samples import shuffles
from games.rules import Position, parse_move, play
from solver import GRADED_VARIANTS, Odds, odds, solve

WORLDS = 200
# The loop is slow, so it gets only one position in so many.
LOOP_STRIDE = 10


def time_odds(deals: int, seed: int, worlds: int = WORLDS) -> None:
    print_heading(
        *("Variant", "Median", "Mean", "Unsettled worlds"),
        *("Plain loop, times ours", "Its solves alone", "Largest difference"),
    )
    chance = random.Random(seed)
    for variant in GRADED_VARIANTS:
        times, errors, unsettled, looping, solving = [], [], 0, 0.0, 0.0
        for number, deal in enumerate(islice(shuffles(variant, seed), deals)):
            started = time.thread_time()
            found = odds(variant, deal.piles, deal.face_down, samples=worlds, seed=seed)
            times.append((time.thread_time() - started) * 1000)
            unsettled += found.unsettled
            if number % LOOP_STRIDE == 0:
                started = time.thread_time()
                shares, ms = _plain_loop(deal, found, chance)
                looping += (time.thread_time() - started) * 1000
                solving += ms
                ours = [found.share or 0, *(choice.share for choice in found.choices)]
                errors += [_errors_apart(*pair, worlds) for pair in zip(ours, shares, strict=True)]
        print_row(
            variant,
            f"{statistics.median(times):,.0f} ms",
            f"{statistics.mean(times):,.0f} ms",
            f"{unsettled:,} of {deals * worlds:,}",
            f"{looping / sum(times[::LOOP_STRIDE]):.1f}",
            f"{solving / sum(times[::LOOP_STRIDE]):.1f}",
            f"{max(errors):.1f} standard errors",
        )
        if max(errors) > 5:
            raise SystemExit("The engine and the plain loop disagree.")


def _plain_loop(
    deal: Position, found: Odds[str], chance: random.Random
) -> tuple[list[float], float]:
    """The same shares from as many worlds, and the milliseconds spent inside `solve`."""
    seconds = 0.0

    def wins(position: Position) -> bool:
        nonlocal seconds
        started = time.thread_time()
        verdict = solve(position.variant.name, position.piles, position.face_down).verdict
        seconds += time.thread_time() - started
        return verdict == "winnable"

    counts = [0] * (1 + len(found.choices))
    for _ in range(found.samples):
        world = _random_world(deal, chance)
        if wins(world):
            counts[0] += 1
            for row, choice in enumerate(found.choices, 1):
                counts[row] += wins(reduce(play, map(parse_move, choice.moves), world))
    return [count / found.samples for count in counts], seconds * 1000


def _random_world(deal: Position, chance: random.Random) -> Position:
    pairs = list(zip(deal.piles, deal.face_down, strict=True))
    hidden = [card for pile, count in pairs for card in pile[:count]]
    cards = iter(chance.sample(hidden, len(hidden)))
    return replace(deal, piles=tuple((*islice(cards, n), *pile[n:]) for pile, n in pairs))


def _errors_apart(one: float, other: float, worlds: int) -> float:
    share = (one + other) / 2
    return abs(one - other) / math.sqrt(2 * share * (1 - share) / worlds) if one != other else 0
