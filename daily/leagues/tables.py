"""A league's members by points, over a week, a month or all time."""

from collections.abc import Iterable
from datetime import date
from typing import TypedDict

from django.db.models import Count, Q, Sum

from daily.leagues import scoring
from daily.models import Entry, League, Standing
from daily.rankings import standings
from daily.rankings.standings import Period

# A player's id, points, wins and total time.
Total = tuple[int, int, int, int]


class Place(TypedDict):
    rank: int
    username: str
    points: int
    wins: int
    total_ms: int


def table(
    league: League, period: Period, day: date, variants: list[str], names: dict[int, str]
) -> dict[int, Place]:
    """Those of `names` who have points, by player's id, best first."""
    by_time = league.scoring == League.Scoring.TIME
    totals = (_public_totals if by_time else _own_totals)(league, period, day, variants)
    return _rank([total for total in totals if total[1] and total[0] in names], names, by_time)


def _public_totals(
    league: League, period: Period, day: date, variants: list[str]
) -> Iterable[Total]:
    rows = Standing.objects.filter(
        ladder__in=[standings.ladder_name(variant, period, day) for variant in variants],
        player_id__in=league.members.values("player_id"),
    )
    return rows.values_list("player_id").annotate(Sum("points"), Sum("wins"), Sum("total_ms"))


def _own_totals(league: League, period: Period, day: date, variants: list[str]) -> Iterable[Total]:
    boards = scoring.counted_boards(variants)
    if span := period.span(day):
        boards = boards.filter(date__range=span)
    wins = [Entry.State.RANKED]
    if league.scoring == League.Scoring.FRIENDLY:
        wins.append(Entry.State.ASSISTED)
    return (
        scoring.entries_on(league, boards)
        .values_list("player_id")
        .annotate(
            earned=Sum(scoring.earned(league)),
            wins=Count("pk", filter=Q(state__in=wins)),
            total_ms=Sum("elapsed_ms", filter=Q(state__in=wins), default=0),
        )
    )


def _rank(totals: list[Total], names: dict[int, str], by_time: bool) -> dict[int, Place]:
    """Time breaks ties as in the public standings. Where it does not count, a rank is shared."""
    totals.sort(key=lambda total: (-total[1], total[3] if by_time else 0, total[0]))
    places, rank_of_points = {}, dict[int, int]()
    for position, (player_id, points, wins, total_ms) in enumerate(totals, 1):
        rank = position if by_time else rank_of_points.setdefault(points, position)
        places[player_id] = Place(
            rank=rank, username=names[player_id], points=points, wins=wins, total_ms=total_ms
        )
    return places
