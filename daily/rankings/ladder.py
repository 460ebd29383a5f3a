"""Ranked lists of entries or standings: the public one, and a league's."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Mapping
from functools import cache
from typing import Any
from uuid import UUID

from django.db import connection
from django.db.models import QuerySet

from config.base.prepared import Prepared
from daily.models import Entry, League, Membership, Standing
from daily.rankings import tallies
from daily.rankings.order import Order

Row = Entry | Standing
Scope = tuple[int | str, ...]
"""The arguments of an order's `rows`."""
Place = dict[str, Any]
"""A rank, a username, and the fields that the order shows."""

NEIGHBOURS_EACH_SIDE = 2


class Ladder(ABC):
    def __init__(self, order: Order, band_sizes: Mapping[int, int]) -> None:
        self.order = order
        self.bands = dict(sorted(band_sizes.items(), reverse=order.highest_first))
        self.count = sum(band_sizes.values())

    @abstractmethod
    def shows(self, row: Row) -> bool: ...

    @abstractmethod
    def rank_of(self, row: Row) -> int:
        """For a row that the ladder does not show, the rank that it would have."""

    @abstractmethod
    def places(self, span: slice) -> list[Place]: ...

    def around(self, row: Row, rank: int) -> list[Place]:
        first = max(0, rank - 1 - NEIGHBOURS_EACH_SIDE)
        return self.places(slice(first, rank - 1 + self.shows(row) + NEIGHBOURS_EACH_SIDE))


class PublicLadder(Ladder):
    """A page or a rank costs the same at the bottom as at the top.

    Scores fall into bands whose sizes are tallied. A rank is the sum of the bands ahead plus a
    count inside one band, and a page is read from the start of the band that holds its first row.
    """

    def __init__(self, order: Order, scope: Scope, name: str) -> None:
        super().__init__(order, dict(tallies.band_sizes(name)))
        self.scope = scope

    def shows(self, row: Row) -> bool:
        return row.listed

    def rank_of(self, row: Row) -> int:
        order = self.order
        score = getattr(row, order.score)
        own_band = order.band_of(score)
        ahead = sum(size for band, size in self.bands.items() if order.beats(band, own_band))
        fields = {field.attname: field for field in row._meta.fields}
        ties = [
            fields[name].get_db_prep_value(getattr(row, name), connection)
            for name in order.tie_breaks
        ]
        wins_tie = f"({', '.join(order.tie_breaks)}) < ({', '.join(['%s'] * len(ties))})"
        sql = f"""SELECT count(*) FROM ladder
                  WHERE {order.score} BETWEEN %s AND %s AND ({order.score} <> %s OR {wins_tie})"""
        return ahead + int(self._ask(sql, *sorted((own_band, score)), score, *ties)[0][0]) + 1

    def places(self, span: slice) -> list[Place]:
        ahead = 0
        for band, size in self.bands.items():
            if span.start < ahead + size:
                rows = self._page(band, span.start - ahead, span.stop - span.start)
                return _places(rows, span.start + 1, self.order.shown)
            ahead += size
        return []

    def _page(self, band: int, skip: int, size: int) -> list[tuple[Any, ...]]:
        order = self.order
        onwards, direction = ("<=", "DESC") if order.highest_first else (">=", "ASC")
        sorting = f"ORDER BY {order.score} {direction}, {', '.join(order.tie_breaks)}"
        # Rows are skipped in the index alone; only those on the page are fetched.
        sql = f"""
            SELECT username, {", ".join(order.shown)} FROM ladder
            JOIN accounts_player ON accounts_player.id = player_id
            JOIN accounts_user ON accounts_user.id = user_id
            WHERE player_id IN (
                SELECT player_id FROM ladder WHERE {order.score} {onwards} %s
                {sorting} LIMIT %s OFFSET %s
            ) {sorting}
        """
        return self._ask(sql, band, size, skip)

    def _ask(self, sql: str, *parameters: Any) -> list[tuple[Any, ...]]:
        """In SQL, since the ORM took longer to build these queries than they took to run."""
        rows, scope = _listed_rows(self.order).sql(*self.scope)
        with connection.cursor() as cursor:
            cursor.execute(f"WITH ladder AS NOT MATERIALIZED ({rows}) {sql}", [*scope, *parameters])
            return list(cursor.fetchall())


@cache
def _listed_rows(order: Order) -> Prepared[..., Any]:
    columns = dict.fromkeys((*order.shown, *order.tie_breaks))
    return Prepared(lambda *scope: order.rows(*scope).filter(listed=True).values_list(*columns))


class LeagueLadder(Ladder):
    """Small enough to read whole. It shows the members who stay off public boards too."""

    def __init__(self, order: Order, scope: Scope, league: League) -> None:
        rows = _member_rows(order)(league.pk, *scope)
        self.everyone = _places(rows, 1, (*order.shown, "player_id"))
        self.ranks: dict[int, int] = {row.pop("player_id"): row["rank"] for row in self.everyone}
        super().__init__(order, Counter(order.band_of(row[order.score]) for row in self.everyone))

    def shows(self, row: Row) -> bool:
        return row.player_id in self.ranks

    def rank_of(self, row: Row) -> int:
        # A row is missing only if it was written after the others were read.
        return self.ranks.get(row.player_id, self.count + 1)

    def places(self, span: slice) -> list[Place]:
        return self.everyone[span]


@cache
def _member_rows(order: Order) -> Prepared[..., Any]:
    def rows(league_id: UUID, *scope: object) -> QuerySet[Any, Any]:
        members = Membership.objects.filter(league_id=league_id).values("player_id")
        found = order.rows(*scope).filter(player_id__in=members).order_by(*order.fields)
        return found.values_list("player__user__username", *order.shown, "player_id")

    return Prepared(rows)


def _places(rows: list[tuple[Any, ...]], first_rank: int, fields: tuple[str, ...]) -> list[Place]:
    names = ("rank", "username", *fields)
    return [
        dict(zip(names, (rank, *row), strict=True)) for rank, row in enumerate(rows, first_rank)
    ]


def open_ladder(order: Order, scope: Scope, name: str, league: League | None) -> Ladder:
    return LeagueLadder(order, scope, league) if league else PublicLadder(order, scope, name)
