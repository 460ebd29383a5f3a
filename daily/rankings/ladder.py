"""A ranked list in which a page or a rank costs the same at the bottom as at the top.

Scores fall into bands whose sizes are known. A rank is the sum of the bands ahead plus a count
inside one band, and a page is read from the start of the band that holds its first row.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from django.db.models import Count, F, Q, QuerySet

from daily.models import Entry, League, Standing
from daily.rankings import tallies

Row = TypeVar("Row", Entry, Standing)

NEIGHBOURS_EACH_SIDE = 2


@dataclass(frozen=True)
class Order:
    """By one score, then by the least of each tie-break. The last of those is unique."""

    score: str
    highest_first: bool
    tie_breaks: tuple[str, ...]
    band_of: Callable[[int], int]
    """The score at which the band of a given score begins."""

    @property
    def fields(self) -> tuple[str, ...]:
        return (f"-{self.score}" if self.highest_first else self.score, *self.tie_breaks)

    def onwards_from(self, score: int) -> Q:
        return Q((f"{self.score}__{'lte' if self.highest_first else 'gte'}", score))

    def ahead_of(self, row: Entry | Standing) -> Q:
        wins_tie = Q()
        for field in reversed(self.tie_breaks):
            value = getattr(row, field)
            wins_tie = Q((f"{field}__lt", value)) | (wins_tie and Q((field, value)) & wins_tie)
        score = getattr(row, self.score)
        # The bound stands alone, outside any OR, so that an index scan can stop at it.
        bound = Q((f"{self.score}__{'gte' if self.highest_first else 'lte'}", score))
        return bound & (~Q((self.score, score)) | wins_tie)

    def count_bands(self, rows: QuerySet[Row]) -> dict[int, int]:
        sizes: Counter[int] = Counter()
        for score, size in rows.values_list(self.score).annotate(Count("player_id")):
            sizes[self.band_of(score)] += size
        return sizes


@dataclass(frozen=True)
class Place(Generic[Row]):
    rank: int
    username: str
    row: Row


class Ladder(Generic[Row]):
    """The public ladder of this name, or else a league's, which has its unlisted members too."""

    def __init__(self, name: str, rows: QuerySet[Row], order: Order, league: League | None) -> None:
        self.order = order
        self.is_public = league is None
        self.rows: QuerySet[Row]
        if league is None:
            self.rows = rows.filter(listed=True)
            sizes = tallies.band_sizes(name)
        else:
            self.rows = rows.filter(player_id__in=league.members.values("player_id"))
            sizes = order.count_bands(self.rows)
        self.bands = dict(sorted(sizes.items(), reverse=order.highest_first))
        self.count = sum(sizes.values())

    def shows(self, row: Row) -> bool:
        return row.listed or not self.is_public

    def rank_of(self, row: Row) -> int:
        """For a row that the ladder does not show, the rank that it would have."""
        own_band = self.order.band_of(getattr(row, self.order.score))
        sign = -1 if self.order.highest_first else 1
        ahead = sum(size for band, size in self.bands.items() if sign * band < sign * own_band)
        in_band = self.rows.filter(self.order.onwards_from(own_band), self.order.ahead_of(row))
        return ahead + in_band.count() + 1

    def places(self, span: slice) -> list[Place[Row]]:
        ahead = 0
        for band, size in self.bands.items():
            if span.start < ahead + size:
                return self._read(band, slice(span.start - ahead, span.stop - ahead), span.start)
            ahead += size
        return []

    def around(self, row: Row, rank: int) -> list[Place[Row]]:
        first = max(0, rank - 1 - NEIGHBOURS_EACH_SIDE)
        return self.places(slice(first, rank - 1 + self.shows(row) + NEIGHBOURS_EACH_SIDE))

    def _read(self, band: int, span: slice, ahead: int) -> list[Place[Row]]:
        ordered = self.rows.order_by(*self.order.fields)
        # Rows are skipped in the index alone; only those on the page are fetched and joined.
        players = ordered.filter(self.order.onwards_from(band)).values("player_id")[span]
        page = ordered.filter(player_id__in=players).annotate(username=F("player__user__username"))
        return [Place(rank, row.username, row) for rank, row in enumerate(page, ahead + 1)]
