"""The rules of days across time zones, as pure functions. `daily.days` applies them."""

from collections.abc import Iterable
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import NamedTuple

ONE_DAY = timedelta(days=1)
SHORTEST_DAY = timedelta(hours=12)
# From the end of a player's day to the deadline of a game begun on it.
GRACE = timedelta(hours=1)
# A player's zone counts for boards up to this long after their last visit.
ACTIVE_FOR = timedelta(days=30)
# Zones are at most 26 hours apart, so no change leaves a player this far behind their new zone.
LONGEST_LAG = timedelta(days=3)


class Day(NamedTuple):
    date: date
    ends_at: datetime


def midnight(day: date, zone: tzinfo) -> datetime:
    """When the date begins. In UTC, so that an added hour is a real one when the clocks change."""
    return datetime.combine(day, time.min, zone).astimezone(UTC)


class Calendar(NamedTuple):
    """One player's days, or the site's.

    `kept` is the day on which the zone last changed. It keeps its end, and the following days
    stretch or shrink until they end at midnight in the new zone.
    """

    zone: tzinfo
    kept: Day | None = None

    def end_of(self, day: date) -> datetime:
        at_midnight = midnight(day + ONE_DAY, self.zone)
        if self.kept is None:
            return at_midnight
        days_after = (day - self.kept.date).days
        if days_after == 0:
            return self.kept.ends_at
        shortest = self.kept.ends_at + days_after * SHORTEST_DAY
        return max(at_midnight, shortest) if days_after > 0 else min(at_midnight, shortest)

    def day_at(self, now: datetime, earliest: date = date.min) -> Day:
        """The first day from `earliest` on that has not ended."""
        day = max(now.astimezone(self.zone).date() - LONGEST_LAG, earliest)
        day = max(day, self.kept.date) if self.kept else day
        while (ends_at := self.end_of(day)) <= now:
            day += ONE_DAY
        return Day(day, ends_at)


def with_first_zone(zone: tzinfo, now: datetime, earliest: date) -> Calendar:
    """It applies at once. `earliest` is the latest date begun, or the first not closed."""
    return Calendar(zone, Calendar(zone).day_at(now, earliest))


def with_next_zone(calendar: Calendar, zone: tzinfo, now: datetime) -> Calendar:
    """It applies when the present day ends."""
    return Calendar(zone, calendar.day_at(now))


def cut_short(before: Day, after: Calendar, now: datetime) -> tuple[date, date] | None:
    """The first and last of the dates that a first zone ends early or skips."""
    today = after.day_at(now)
    if today.date > before.date:
        return before.date, today.date - ONE_DAY
    is_shorter = today.date == before.date and today.ends_at < before.ends_at
    return (today.date, today.date) if is_shorter else None


def deadline(day_ends_at: datetime) -> datetime:
    return day_ends_at + GRACE


class BoardTimes(NamedTuple):
    locks_at: datetime
    final_at: datetime


def widened(times: BoardTimes, day: date, calendars: Iterable[Calendar]) -> BoardTimes:
    """A board's times once they also cover its date, and the deadline, in these calendars."""
    for calendar in calendars:
        times = BoardTimes(
            min(times.locks_at, calendar.end_of(day - ONE_DAY)),
            max(times.final_at, deadline(calendar.end_of(day))),
        )
    return times


def is_active(last_visit: date | None, day: date) -> bool:
    return last_visit is not None and day <= last_visit + ACTIVE_FOR
