"""What a kind of ladder holds, how it is sorted, and what it shows."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.db.models import Count, Model, QuerySet


@dataclass(frozen=True, kw_only=True)
class Order:
    """By one score, then by the least of each tie-break. The last of those is unique."""

    rows: Callable[..., QuerySet[Any]]
    """The rows of one ladder, given its scope. It is built once: see Prepared."""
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

    def count_bands(self, rows: QuerySet[Model]) -> dict[int, int]:
        sizes: Counter[int] = Counter()
        for score, size in rows.values_list(self.score).annotate(Count("player_id")):
            sizes[self.band_of(score)] += size
        return sizes
