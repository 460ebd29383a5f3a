"""A member's score on a day or over a period, packed into one number.

Packed scores add and compare as their parts do: by points, then wins, then less effort.
A year's table has 73,000 of them, and as tuples they take several times as long to load and sort.
"""

from collections.abc import Collection
from datetime import date
from functools import partial
from typing import NamedTuple

from django.db.models import Count, Q, QuerySet, Sum

from daily.leagues import closed_days, scoring
from daily.leagues.models import League
from daily.leagues.scoring import Rules
from daily.models import Entry

EFFORT_RANGE = 1 << 48
WINS_RANGE = 1 << 20


class Score(NamedTuple):
    points: int
    wins: int
    effort: int
    """The total milliseconds or moves of those wins."""


def pack(points: int, wins: int, effort: int) -> int:
    return (points * WINS_RANGE + wins) * EFFORT_RANGE - effort


def unpack(packed: int) -> Score:
    upper, effort = divmod(-packed, EFFORT_RANGE)
    return Score(*divmod(-upper, WINS_RANGE), effort)


def points_of(packed: int) -> int:
    return (packed + EFFORT_RANGE - 1) // (WINS_RANGE * EFFORT_RANGE)


def effort_field(rules: Rules) -> str:
    return "moves" if rules.scoring == League.Scoring.MOVES else "elapsed_ms"


def by_day(rules: Rules, players: Collection[int], first: date, last: date) -> dict[int, list[int]]:
    """Each player's score on each day from first to last. Only ranked wins count as wins."""
    found = {player: [0] * ((last - first).days + 1) for player in players}
    boards = scoring.counted_boards(scoring.counted_variants(rules))
    dates = boards.filter(date__range=(first, last)).values_list("pk", "date")
    index_of = {board: (day - first).days for board, day in dates}
    entries = Entry.objects.filter(board_id__in=index_of, player_id__in=players)
    for player, board, state, points, effort in entries.values_list(
        "player_id", "board_id", "state", scoring.earned(rules), effort_field(rules)
    ):
        is_win = state == Entry.State.RANKED
        found[player][index_of[board]] += pack(points, is_win, effort if is_win else 0)
    return found


def cached_by_day(
    name: str, rules: Rules, players: Collection[int], first: date, last: date
) -> dict[int, list[int]]:
    """`name` tells the table apart from all others."""
    name = f"{name}:{rules.scoring}:{rules.variant}"
    return closed_days.add_up(name, players, first, last, partial(by_day, rules))


def totals(
    league: League, variants: list[str], players: Collection[int], first: date, last: date
) -> dict[int, int]:
    """Each player's score over a period, by time. In a friendly league an assisted win is a win."""
    wins = Q(state=Entry.State.RANKED)
    if league.scoring == League.Scoring.FRIENDLY:
        wins |= Q(state=Entry.State.ASSISTED)
    boards = scoring.counted_boards(variants).filter(date__range=(first, last))
    entries: QuerySet[Entry] = Entry.objects.filter(board__in=boards, player_id__in=players)
    sums = entries.values_list("player_id").annotate(
        earned=Sum(scoring.earned(league)),
        wins=Count("pk", filter=wins),
        total_ms=Sum("elapsed_ms", filter=wins, default=0),
    )
    return dict.fromkeys(players, 0) | {player: pack(*score) for player, *score in sums}
