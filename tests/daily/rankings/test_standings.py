import pytest

from daily.rankings.standings import points_for
from tests.daily.playing import names, read, result
from tests.support.api import ApiClient

pytestmark = pytest.mark.postgresql


@pytest.mark.parametrize(
    ("ms", "points"),
    [(0, 220), (300_999, 190), (301_000, 189), (1_190_999, 101), (1_191_000, 100), (10**8, 100)],
)
def test_a_win_earns_100_and_one_for_each_full_ten_seconds_under_twenty_minutes(ms, points):
    assert points_for(ms) == points


def test_weeks_run_from_monday_and_months_from_the_first(ann, clock, settings):
    settings.YUKON_DAILY_VARIANTS = ["kings", "hard"]
    for day in ("03-28", "03-29", "03-31", "04-01"):
        clock.set(f"2027-{day} 12:00")
        result("ann", 300)
    result("ann", 600, variant="hard")

    def mine(**query):
        found = read(ann, "standings", **query)
        return found["first_day"], found["last_day"], found["me"]["points"]

    assert mine() == ("2027-03-29", "2027-04-04", 3 * 190)
    assert mine(date="2027-03-22") == ("2027-03-22", "2027-03-28", 190)
    assert mine(period="month") == ("2027-04-01", "2027-04-30", 190)
    assert mine(period="month", date="2027-03-31") == ("2027-03-01", "2027-03-31", 3 * 190)
    assert mine(period="all") == (None, None, 4 * 190)
    assert mine(period="all", variant="hard") == (None, None, 160)


def test_points_come_first_then_less_time_then_the_older_account(ann, bob, clock):
    result("cyd", 1500)
    result("dee", 301)
    result("bob", 309)
    result("ann", 309)
    result("eve", 100, assisted=True)
    clock.advance(days=1)
    result("cyd", 1500)
    found = read(bob, "standings")
    assert [(row["username"], row["points"]) for row in found["results"]] == [
        *(("cyd", 200), ("dee", 189), ("ann", 189), ("bob", 189))
    ]
    assert (found["me"]["rank"], read(ann, "standings")["me"]["rank"]) == (4, 3)
    assert names(found["neighbours"]) == ["dee", "ann", "bob"]
    assert found["rule"] == {
        "win_points": 100,
        "bonus_under_ms": 1_200_000,
        "ms_per_bonus_point": 10_000,
    }


def test_a_right_to_left_name_comes_back_as_it_was_typed(guest):
    dana = ApiClient.logged_in("דנה")
    result("דנה", 300)
    code = dana.post_json("/api/v1/leagues", {"name": "Family"}).json()["invite_code"]
    assert read(dana, "standings")["me"]["username"] == "דנה"
    assert read(guest, f"invites/{code}")["members"] == ["דנה"]
