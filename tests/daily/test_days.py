from datetime import date, timedelta

import pytest

from daily import days
from daily.models import Board
from tests.daily.playing import read, result, streak


@pytest.mark.parametrize(
    ("zone", "day", "hours"),
    [
        ("Europe/London", "2027-03-28", 23),
        ("Europe/London", "2027-10-31", 25),
        ("America/Havana", "2027-03-14", 23),  # Midnight is skipped.
        ("America/Havana", "2027-11-07", 25),  # The first hour comes twice.
        ("America/Santiago", "2027-04-03", 25),  # The last hour comes twice.
        ("Australia/Lord_Howe", "2027-10-03", 23.5),
    ],
)
def test_a_day_when_the_clocks_change_has_one_start_and_one_end(settings, clock, zone, day, hours):
    settings.TIME_ZONE = zone
    day = date.fromisoformat(day)
    before = day - days.ONE_DAY
    assert days.ends_at(day) - days.ends_at(before) == timedelta(hours=hours)
    for ending in (before, day):
        clock.set(days.ends_at(ending).isoformat())
        clock.advance(seconds=-1)
        assert days.today() == ending
        clock.advance(seconds=1)
        assert days.today() == ending + days.ONE_DAY
        clock.advance(minutes=59)
        assert days.first_open_day() == ending
        clock.advance(minutes=1)
        assert days.first_open_day() == ending + days.ONE_DAY


@pytest.mark.parametrize(
    ("midnights", "dates"),
    [
        (["03-27T00", "03-28T00", "03-28T23", "03-29T23"], ["03-27", "03-28", "03-29"]),
        (["10-29T23", "10-30T23", "11-01T00", "11-02T00"], ["10-30", "10-31", "11-01"]),
    ],
)
def test_countdown_calendar_and_streak_agree_across_summer_time(
    settings, clock, ann, midnights, dates
):
    settings.TIME_ZONE = "Europe/London"
    for index, day in enumerate(dates):
        clock.set(f"2027-{midnights[index]}:00")
        result("ann", 300)
        today = read(ann, "daily")
        assert today["date"] == f"2027-{day}"
        assert today["ends_at"] == f"2027-{midnights[index + 1]}:00:00Z"
        shown = read(ann, "calendar")["days"][-1]
        assert (shown["date"], shown["boards"][0]["me"]["state"]) == (today["date"], "ranked")
    assert streak(ann) == (3, 3)
    assert Board.objects.count() == 3
