from datetime import date, timedelta

import pytest

from daily import days
from daily.boards.tasks import make_boards
from daily.models import Board
from tests.daily.playing import TODAY, TOMORROW, finish, leaderboard, read, result, start, streak


@pytest.mark.parametrize(
    ("zone", "day", "hours"),
    [
        # Past dates, since a new tzdata can change the rules for coming ones.
        ("Europe/London", "2025-03-30", 23),
        ("Europe/London", "2025-10-26", 25),
        ("America/Havana", "2025-03-09", 23),  # Midnight is skipped.
        ("America/Havana", "2025-11-02", 25),  # The first hour comes twice.
        ("America/Santiago", "2025-04-05", 25),  # The last hour comes twice.
        ("Australia/Lord_Howe", "2025-10-05", 23.5),
    ],
)
def test_a_day_when_the_clocks_change_has_one_start_and_one_end(
    db, settings, clock, zone, day, hours
):
    settings.TIME_ZONE = zone
    day = date.fromisoformat(day)
    before = day - days.ONE_DAY
    assert days.span(day)[1] - days.span(day)[0] == timedelta(hours=hours)
    for ending in (before, day):
        clock.set(days.span(ending)[1].isoformat())
        clock.advance(seconds=-1)
        assert days.today() == ending
        clock.advance(seconds=1)
        assert days.today() == ending + days.ONE_DAY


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


def test_moving_the_zone_west_reopens_no_board(settings, clock, ann):
    make_boards()
    clock.set("2027-03-11 02:00")
    settings.TIME_ZONE = "America/Whitehorse"
    make_boards()

    assert read(ann, "daily")["date"] == str(TOMORROW)
    assert read(ann, f"daily/{TODAY}/kings")["closed"]
    game = start(ann, TODAY)
    clock.advance(minutes=5)
    finish(ann, game)
    assert leaderboard(ann, TODAY)["me"]["state"] == "unranked"

    clock.set("2027-03-12 00:00")
    today = read(ann, "daily")
    assert (today["date"], today["ends_at"]) == ("2027-03-12", "2027-03-13T07:00:00Z")


@pytest.mark.parametrize(
    ("zone", "tomorrow_ends"),
    [("Australia/Brisbane", "03-11T14"), ("Pacific/Kiritimati", "03-11T12")],
)
def test_moving_the_zone_east_cuts_short_no_game_or_streak(
    settings, clock, ann, zone, tomorrow_ends
):
    clock.set("2027-03-09 12:00")
    make_boards()
    result("ann", 300)
    clock.set("2027-03-10 20:00")
    game = start(ann)
    settings.TIME_ZONE = zone
    make_boards()

    assert streak(ann) == (1, 1)
    clock.advance(minutes=5)
    finish(ann, game)
    assert (leaderboard(ann)["me"]["state"], streak(ann)) == ("ranked", (2, 2))

    clock.set("2027-03-11 00:00")
    today = read(ann, "daily")
    assert (today["date"], today["ends_at"]) == (str(TOMORROW), f"2027-{tomorrow_ends}:00:00Z")
    assert Board.objects.get(date=TOMORROW).deal.secret_until.hour == int(tomorrow_ends[-2:]) + 1
