"""How a kind of ladder is sorted, and what it shows."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from django.db.models import Count, Model, Q, QuerySet


@dataclass(frozen=True, kw_only=True)
class Order:
    """By one score, then by the least of each tie-break. The last of those is unique."""

    score: str
    highest_first: bool
    tie_breaks: tuple[str, ...]
    band_of: Callable[[int], int]
    """The score at which the band of a given score begins."""
    shown: tuple[str, ...]
    """The fields that others may see, the score among them."""

    @property
    def fields(self) -> tuple[str, ...]:
        return (f"-{self.score}" if self.highest_first else self.score, *self.tie_breaks)

    def beats(self, score: int, other: int) -> bool:
        return score > other if self.highest_first else score < other

    def from_band(self, band: int) -> Q:
        """The rows in this band and all behind it."""
        return Q(**{f"{self.score}__{'lte' if self.highest_first else 'gte'}": band})

    def ahead_of(self, row: Model) -> Q:
        wins_tie = Q()
        for name in reversed(self.tie_breaks):
            value = getattr(row, name)
            less = Q(**{f"{name}__lt": value})
            wins_tie = less | (Q(**{name: value}) & wins_tie) if wins_tie else less
        score = getattr(row, self.score)
        # As a range and a condition, since an index can serve a range but not an OR.
        at_least_as_good = Q(**{f"{self.score}__{'gte' if self.highest_first else 'lte'}": score})
        return at_least_as_good & (~Q(**{self.score: score}) | wins_tie)

    def count_bands(self, rows: QuerySet[Model]) -> dict[int, int]:
        sizes: Counter[int] = Counter()
        for score, size in rows.values_list(self.score).annotate(Count("player_id")):
            sizes[self.band_of(score)] += size
        return sizes
