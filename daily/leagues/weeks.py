"""A league's weeks: what each member did on each day, and who was champion."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Self, TypedDict

from django.db.models import Max, Sum
from django.utils import timezone

from daily import days
from daily.leagues import scoring
from daily.leagues.membership import members_of
from daily.leagues.tables import Place, table
from daily.models import GRACE, Entry, League
from daily.rankings.standings import Period

ONE_WEEK = timedelta(weeks=1)


class Cell(TypedDict):
    points: int
    how_far: int | None


NOT_PLAYED = Cell(points=0, how_far=None)


class WeekRow(TypedDict):
    username: str
    rank: int | None
    points: int
    days: list[Cell]


@dataclass(frozen=True)
class Week:
    first_day: date
    last_day: date
    ends_at: datetime

    @classmethod
    def around(cls, day: date) -> Self:
        monday = day - day.weekday() * days.ONE_DAY
        sunday = monday + ONE_WEEK - days.ONE_DAY
        return cls(monday, sunday, days.span(sunday)[1])

    @property
    def is_over(self) -> bool:
        """Its last boards have closed."""
        return timezone.now() >= self.ends_at + GRACE


def places(league: League, week: Week) -> dict[int, Place]:
    return _places(league, week, _members_in(league, [week])[week])


def _places(league: League, week: Week, names: dict[int, str]) -> dict[int, Place]:
    return table(league, Period.WEEK, week.first_day, scoring.counted_variants(league), names)


def _members_in(league: League, weeks: list[Week]) -> dict[Week, dict[int, str]]:
    """Those who joined after a week are left out of it, so that no newcomer takes an old title."""
    members = members_of(league).values_list("player_id", "player__user__username", "joined_at")
    return {
        week: {player: name for player, name, joined_at in members if joined_at < week.ends_at}
        for week in weeks
    }


def grid(league: League, week: Week) -> list[WeekRow]:
    """Everyone who was a member in the week, best first."""
    names = _members_in(league, [week])[week]
    ranked, cells = _places(league, week, names), _cells(league, week)
    rows = [
        WeekRow(
            username=row["username"], rank=row["rank"], points=row["points"], days=cells[player]
        )
        for player, row in ranked.items()
    ]
    return rows + [
        WeekRow(username=name, rank=None, points=0, days=cells[player])
        for player, name in names.items()
        if player not in ranked
    ]


def _cells(league: League, week: Week) -> defaultdict[int, list[Cell]]:
    boards = scoring.counted_boards(scoring.counted_variants(league))
    entries = scoring.entries_on(league, boards.filter(date__range=(week.first_day, week.last_day)))
    in_time = entries.filter(reached__isnull=False).exclude(state=Entry.State.DISQUALIFIED)
    by_day = in_time.values_list("player_id", "board__date")
    cells: defaultdict[int, list[Cell]] = defaultdict(lambda: [NOT_PLAYED] * ONE_WEEK.days)
    for player, day, points, how_far in by_day.annotate(
        earned=Sum(scoring.earned(league)), how_far=Max("reached")
    ):
        cells[player][day.weekday()] = Cell(points=points, how_far=how_far)
    return cells


def finished_weeks(league: League) -> list[date]:
    """The Mondays of the league's weeks that are over, latest first."""
    latest = Week.around(days.today() - ONE_WEEK)
    monday = latest.first_day if latest.is_over else latest.first_day - ONE_WEEK
    founded = days.day_of(league.created_at)
    count = -((founded - monday).days // ONE_WEEK.days) + 1
    return [monday - back * ONE_WEEK for back in range(count)]


def champions(league: League, weeks: list[Week]) -> dict[Week, list[Place]]:
    """A week has several if they tied, and none if nobody scored."""
    return {
        week: [place for place in _places(league, week, names).values() if place["rank"] == 1]
        for week, names in _members_in(league, weeks).items()
    }
