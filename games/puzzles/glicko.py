"""Glicko-2, as in Mark Glickman's "Example of the Glicko-2 system"."""

import math
from collections.abc import Sequence
from typing import NamedTuple

SCALE = 173.7178
# Limits how fast the volatility changes.
TAU = 0.5
TOLERANCE = 1e-6


class Rating(NamedTuple):
    rating: float
    deviation: float
    volatility: float


def updated(own: Rating, results: Sequence[tuple[Rating, float]]) -> Rating:
    """The rating after one period. Each result is an opponent, and 1 for a win or 0 for a loss."""
    information = surprise = 0.0
    for opponent, score in results:
        weight = 1 / math.sqrt(1 + 3 * (opponent.deviation / SCALE / math.pi) ** 2)
        expected = 1 / (1 + math.exp(-weight * (own.rating - opponent.rating) / SCALE))
        information += weight**2 * expected * (1 - expected)
        surprise += weight * (score - expected)
    variance = (own.deviation / SCALE) ** 2
    volatility = _volatility(own.volatility, variance + 1 / information, surprise / information)
    variance = 1 / (1 / (variance + volatility**2) + information)
    return Rating(own.rating + SCALE * variance * surprise, SCALE * math.sqrt(variance), volatility)


def _volatility(before: float, variance: float, improvement: float) -> float:
    """Step 5 of the paper: the Illinois method finds the root of `slope`."""
    start = math.log(before**2)

    def slope(x: float) -> float:
        total = variance + math.exp(x)
        return math.exp(x) * (improvement**2 - total) / (2 * total**2) - (x - start) / TAU**2

    a = start
    if improvement**2 > variance:
        b = math.log(improvement**2 - variance)
    else:
        b = start - TAU
        while slope(b) < 0:
            b -= TAU
    at_a, at_b = slope(a), slope(b)
    while abs(b - a) > TOLERANCE:
        c = a + (a - b) * at_a / (at_b - at_a)
        at_c = slope(c)
        a, at_a = (b, at_b) if at_c * at_b <= 0 else (a, at_a / 2)
        b, at_b = c, at_c
    return math.exp(a / 2)
