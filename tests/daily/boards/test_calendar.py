import pytest

from daily import scheduling
from daily.boards.store import ensure_coming_boards, ensure_todays_boards
from tests.daily.playing import read, result, start

pytestmark = pytest.mark.postgresql


def summary(calendar):
    return [
        (day["date"], board["variant"], board["me"] and board["me"]["state"])
        for day in calendar["days"]
        for board in day["boards"]
    ]


def test_a_month_shows_the_callers_results_and_no_future_board(ann, guest, clock, settings):
    settings.YUKON_DAILY_VARIANTS = ["hard", "kings"]
    clock.set("2027-03-31 12:00")
    result("ann", 300)
    clock.advance(days=1)
    result("ann", 400, variant="hard", assisted=True)
    result("bob", 200)
    clock.advance(days=1)
    scheduling.set_title(ensure_todays_boards()[0], "Gold rush")
    start(ann)
    ensure_coming_boards()

    april = read(ann, "calendar")
    assert (april["month"], april["today"]) == ("2027-04", "2027-04-02")
    assert (april["first_day"], april["streak"]["current"]) == ("2027-03-31", 2)
    assert summary(april) == [
        *(("2027-04-01", "kings", None), ("2027-04-01", "hard", "assisted")),
        *(("2027-04-02", "kings", "playing"), ("2027-04-02", "hard", None)),
    ]
    assert april["days"][1]["boards"][0]["title"] == "Gold rush"
    mine = read(ann, "calendar", month="2027-03")["days"][0]["boards"][0]["me"]
    assert (mine["elapsed_ms"], mine["points"]) == (300_000, 190)
    assert [state for *_, state in summary(read(guest, "calendar"))] == [None] * 4


def test_the_adjacent_days_skip_those_without_a_board_and_stop_at_today(guest, clock):
    for day in ("2027-03-29", "2027-04-02"):
        clock.set(f"{day} 12:00")
        ensure_todays_boards()
    ensure_coming_boards()

    for day, adjacent in {
        "2027-03-29": {"previous": None, "next": "2027-04-02"},
        "2027-03-31": {"previous": "2027-03-29", "next": "2027-04-02"},
        "today": {"previous": "2027-03-29", "next": None},
    }.items():
        assert read(guest, f"daily/{day}/kings/adjacent") == adjacent


def test_days_of_a_variant_that_was_dropped_stay_on_the_calendar(ann, clock, settings):
    settings.YUKON_DAILY_VARIANTS = ["kings", "hard"]
    result("ann", 300, variant="hard")
    clock.advance(days=1)
    settings.YUKON_DAILY_VARIANTS = ["kings"]

    first = read(ann, "calendar")["days"][0]
    assert [(board["variant"], board["me"]["state"]) for board in first["boards"]] == [
        ("hard", "ranked")
    ]
    assert read(ann, f"daily/{first['date']}/hard/leaderboard")["count"] == 1
