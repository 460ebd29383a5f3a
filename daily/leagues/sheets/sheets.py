"""One shape for the results of a day, a week or a season."""

from dataclasses import dataclass
from datetime import date
from typing import Literal

from daily import days
from daily.leagues import scores, tables
from daily.leagues.membership import members_of
from daily.leagues.models import League, Season
from daily.leagues.seasons import table
from daily.leagues.tables import Week


@dataclass(frozen=True)
class Place:
    rank: int
    username: str | None
    """None for a member who stays off public boards, and for a deleted account."""
    points: int


@dataclass(frozen=True)
class Sheet:
    """It holds only what people outside the league may read."""

    period: Literal["day", "week", "season"]
    first_day: date
    last_day: date
    is_final: bool
    places: list[Place]
    """Those who have points, best first."""
    name: str = ""

    @property
    def leaders(self) -> list[Place]:
        return [place for place in self.places if place.rank == 1]


def day_rows(league: League, day: date) -> list[table.Row]:
    """Every member, ranked as in a season of one day."""
    members = list(members_of(league).values_list(*table.MEMBER_FIELDS))
    by_day = scores.by_day(league, [player for player, *_ in members], day, day)
    rows = [table.row_of(name, listed, by_day[player]) for player, name, listed in members]
    return table.ranked(rows, league)


def of_day(league: League, day: date) -> Sheet:
    return Sheet("day", day, day, days.has_closed(day), _places(day_rows(league, day)))


def of_week(league: League, week: Week) -> Sheet:
    listed = set(members_of(league).filter(player__listed=True).values_list("player_id", flat=True))
    places = [
        Place(place["rank"], place["username"] if player in listed else None, place["points"])
        for player, place in tables.places(league, week).items()
    ]
    return Sheet("week", week.first_day, week.last_day, week.is_over, places)


def of_season(season: Season) -> Sheet:
    """The caller has run `close_due`."""
    places = _places(table.rows_of(season))
    return Sheet("season", season.first_day, season.last_day, season.is_over, places, season.name)


def _places(rows: list[table.Row]) -> list[Place]:
    return [
        Place(row.rank, row.username if row.has_profile else None, row.score.points)
        for row in rows
        if row.score.points
    ]
