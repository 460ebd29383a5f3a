"""A board's times in a few bars of a round width."""

from collections import Counter
from itertools import accumulate
from typing import TypedDict

from daily.rankings.leaderboard import LAST_BAND_MS

MAX_BARS = 16
WIDTHS_MS = (10_000, 20_000, 30_000, 60_000, 120_000, 300_000)
# The slowest few share the last bar, so that a game left open all day does not squash the rest.
SHARE_IN_FULL = 0.95


class Bar(TypedDict):
    from_ms: int
    to_ms: int | None
    count: int


def histogram(bands: dict[int, int]) -> list[Bar]:
    """`bands` are a leaderboard's, fastest first."""
    if not bands:
        return []
    enough = SHARE_IN_FULL * sum(bands.values())
    running = zip(bands, accumulate(bands.values()), strict=True)
    fastest, slow = min(bands), next(band for band, total in running if total >= enough)
    width = next(width for width in WIDTHS_MS if slow // width - fastest // width < MAX_BARS - 1)
    first, overflow = fastest // width, min(slow // width + 1, LAST_BAND_MS // width)
    counts: Counter[int] = Counter()
    for band, size in bands.items():
        counts[min(band // width, overflow)] += size
    return [
        Bar(
            from_ms=index * width,
            to_ms=None if index == overflow else (index + 1) * width,
            count=counts[index],
        )
        for index in range(first, max(counts) + 1)
    ]
