"""Ranked lists of entries or standings: the public one, and a league's."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from django.db.models import Count, F, Model, Q, QuerySet

from daily.leagues.models import League
from daily.models import Entry, Standing
from daily.rankings import tallies

NEIGHBOURS_EACH_SIDE = 2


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


Row = Entry | Standing
Place = dict[str, Any]
"""A rank, a player's id and name, and the fields that the order shows."""


class Ranking(ABC):
    def __init__(self, order: Order, band_sizes: Mapping[int, int]) -> None:
        self.order = order
        self.bands = dict(sorted(band_sizes.items(), reverse=order.highest_first))
        self.count = sum(band_sizes.values())

    @abstractmethod
    def shows(self, row: Row) -> bool: ...

    @abstractmethod
    def rank_of(self, row: Row) -> int:
        """For a row that the ranking does not show, the rank that it would have."""

    @abstractmethod
    def places(self, span: slice) -> list[Place]: ...

    def around(self, row: Row, rank: int) -> list[Place]:
        first = max(0, rank - 1 - NEIGHBOURS_EACH_SIDE)
        return self.places(slice(first, rank - 1 + self.shows(row) + NEIGHBOURS_EACH_SIDE))


class PublicRanking(Ranking):
    """A page or a rank costs the same at the bottom as at the top.

    Scores fall into bands whose sizes are tallied. A rank is the sum of the bands ahead plus a
    count inside one band, and a page is read from the start of the band that holds its first row.
    """

    def __init__(self, order: Order, rows: QuerySet[Any], name: str) -> None:
        """`rows` are all that compete, and `name` is that of their tallies."""
        super().__init__(order, tallies.band_sizes(name))
        self.rows = rows.filter(listed=True)

    def shows(self, row: Row) -> bool:
        return row.listed

    def rank_of(self, row: Row) -> int:
        own_band = self.order.band_of(getattr(row, self.order.score))
        in_bands_ahead = sum(
            size for band, size in self.bands.items() if self.order.beats(band, own_band)
        )
        in_own_band = self.rows.filter(self.order.from_band(own_band), self.order.ahead_of(row))
        return in_bands_ahead + in_own_band.count() + 1

    def places(self, span: slice) -> list[Place]:
        ahead = 0
        for band, size in self.bands.items():
            if span.start < ahead + size:
                onwards = self.rows.filter(self.order.from_band(band)).order_by(*self.order.fields)
                # Rows are skipped in the index alone; only those on the page are fetched.
                page = onwards.values("player_id")[span.start - ahead : span.stop - ahead]
                return _read(self.order, self.rows.filter(player_id__in=page), span.start + 1)
            ahead += size
        return []


class LeagueRanking(Ranking):
    """Small enough to read whole. It shows the members who stay off public boards too."""

    def __init__(self, order: Order, rows: QuerySet[Any], league: League) -> None:
        members = league.members.values("player_id")
        self.everyone = _read(order, rows.filter(player_id__in=members), 1)
        self.ranks: dict[int, int] = {row["player_id"]: row["rank"] for row in self.everyone}
        super().__init__(order, Counter(order.band_of(row[order.score]) for row in self.everyone))

    def shows(self, row: Row) -> bool:
        return row.player_id in self.ranks

    def rank_of(self, row: Row) -> int:
        # A row is missing only if it was written after the others were read.
        return self.ranks.get(row.player_id, self.count + 1)

    def places(self, span: slice) -> list[Place]:
        return self.everyone[span]


def _read(order: Order, rows: QuerySet[Any], first_rank: int) -> list[Place]:
    name = F("player__user__username")
    found = rows.order_by(*order.fields).values(*order.shown, "player_id", username=name)
    return [{"rank": rank, **row} for rank, row in enumerate(found, first_rank)]
