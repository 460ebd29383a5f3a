import pytest

from daily.models import Entry
from tests.daily.playing import TODAY, league_of, read, refusal, result

pytestmark = pytest.mark.postgresql

ODD_DATES = [
    *("yesterday", "2027-02-30", "2027-13-01", "2027-3-1", "20270310", "2027-W10-3", "0000-00-00"),
    *("99999-01-01", "٢٠٢٧-٠٣-١٠", "2027-03-10%00", "2027-03-10%0A"),
]


def test_an_odd_date_is_refused_by_name(ann):
    for text in ODD_DATES:
        for response in (
            ann.post_json(f"/api/v1/daily/{text}/kings/play"),
            ann.get(f"/api/v1/daily/{text}/kings/leaderboard"),
        ):
            assert refusal(response) == (400, "invalid_date"), text
        assert ann.get(f"/api/v1/calendar?month={text}").status_code == 400, text
    assert not Entry.objects.exists()


@pytest.mark.parametrize("day", ["0001-01-01", "9999-12-31"])
def test_a_real_date_at_either_end_of_time_has_nothing(ann, day):
    for path in (f"daily/{day}/kings", f"standings?date={day}", f"calendar?month={day[:7]}"):
        assert refusal(ann.get(f"/api/v1/{path}")) == (404, "not_found")


@pytest.mark.parametrize("day", ["1000-01-01", "2999-12-31"])
def test_the_farthest_dates_are_simply_empty(ann, day):
    assert refusal(ann.get(f"/api/v1/daily/{day}/kings")) == (404, "not_found")
    assert read(ann, "calendar", month=day[:7])["days"] == []
    for period in ("week", "month"):
        assert read(ann, "standings", date=day, period=period)["count"] == 0


@pytest.mark.parametrize("path", ["daily/today/kings/leaderboard", "standings"])
def test_an_odd_query_is_refused_by_name(ann, path):
    odd = ["-1", "0", "1.5", "x", "\x00", "9" * 30, "9" * 5000]
    fields = ["page", "page_size", "league", *(["variant", "period"] * (path == "standings"))]
    for field in fields:
        for value in odd:
            response = ann.get(f"/api/v1/{path}", {field: value})
            assert refusal(response) == (400, "invalid_request"), (field, value)
            assert response.json()["detail"].startswith(f"{field}: ")
    result("ann", 300)
    assert read(ann, path, page=1_000_000, page_size=200)["results"] == []


def test_odd_text_in_a_path_finds_nothing(ann, clock):
    league = league_of(ann)
    result("ann", 300)
    clock.advance(days=2)
    for text in ("%00", "a%00b", "%FF%FE", "%ED%A0%80", "'%20OR%201=1--", "x" * 3000):
        for method, path in (
            ("GET", f"daily/today/{text}"),
            ("GET", f"daily/{TODAY}/kings/replays/{text}"),
            ("GET", f"invites/{text}"),
            ("POST", f"invites/{text}/join"),
            ("GET", f"leagues/{text}"),
            ("DELETE", f"leagues/{league['id']}/members/{text}"),
        ):
            assert refusal(ann.send(method, f"/api/v1/{path}")) == (404, "not_found"), path
    assert read(ann, f"leagues/{league['id']}") == league
