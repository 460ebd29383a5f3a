"""Reads many entries as plain tuples, for a change to all of one player's.

Such a change holds SQLite's write lock, and building the models would take ten times as long.
"""

from datetime import date, datetime
from typing import NamedTuple
from uuid import UUID

from django.db.models import QuerySet

from daily.models import Entry


class Day(NamedTuple):
    """The fields of a board that rankings use."""

    variant: str
    date: date
    voided: bool = False


class Result(NamedTuple):
    """The fields of an entry that are used to judge or count it."""

    board: Day
    pk: int
    player_id: int
    game_id: UUID
    finished_at: datetime | None
    elapsed_ms: int
    reached: int | None
    assisted: bool
    late: bool
    revealed: bool
    resigned: bool
    too_fast: bool
    approved: bool
    disqualified_for: str
    state: str
    points: int
    listed: bool


def read(entries: QuerySet[Entry]) -> list[Result]:
    rows = entries.values_list(*(f"board__{name}" for name in Day._fields), *Result._fields[1:])
    return [Result(Day(variant, day, voided), *rest) for variant, day, voided, *rest in rows]
