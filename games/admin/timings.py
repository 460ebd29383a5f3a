"""How long each action of a game took. It names no card, so it needs no Reveal."""

from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from django.conf import settings

from games.models import Game

MAX_BARS = 400
CHART_HEIGHT = 100
# A long think would flatten every other bar.
TALLEST_SECONDS = 5


@dataclass(frozen=True)
class Timings:
    gaps_ms: list[int]
    limit_ms: int

    @property
    def median_ms(self) -> int:
        return round(median(self.gaps_ms))

    @property
    def longest_seconds(self) -> float:
        return max(self.gaps_ms) / 1000

    @property
    def under_limit(self) -> int:
        return sum(gap < self.limit_ms for gap in self.gaps_ms)

    @property
    def arrived_together(self) -> int:
        """Actions of one request share its time, as after a spell without a network."""
        return self.gaps_ms[1:].count(0)

    @property
    def tallest_seconds(self) -> int:
        return min(int(self.longest_seconds) + 1, TALLEST_SECONDS)

    @property
    def bars(self) -> list[dict[str, float]]:
        full = self.tallest_seconds * 1000
        return [
            {"ms": gap, "height": max(2, min(gap, full) * CHART_HEIGHT // full)}
            for gap in self.gaps_ms[:MAX_BARS]
        ]


def timings_of(game: Game) -> Timings | None:
    times = [0, *game.log.values_list("at_ms", flat=True)]
    gaps = [after - before for before, after in pairwise(times)]
    return Timings(gaps, settings.YUKON_MIN_MS_PER_MOVE) if gaps else None
