"""Players in different time zones, through the API. The site's zone is UTC."""

import random
from datetime import UTC, date, datetime, timedelta

import pytest
from django.utils import timezone

from config.base.errors import ApiError
from daily import scheduling
from daily.boards.store import ensure_coming_boards
from daily.models import Board, Entry
from tests.daily.playing import (
    TODAY,
    TOMORROW,
    YESTERDAY,
    ZONES,
    finish,
    leaderboard,
    league_of,
    move_to,
    read,
    refusal,
    start,
    streak,
)
from tests.daily.test_query_counts import queries
from tests.support.api import ApiClient

AUCKLAND, LOS_ANGELES = "Pacific/Auckland", "America/Los_Angeles"


@pytest.fixture(autouse=True)
def _lasting_logins(settings):
    settings.SESSION_COOKIE_AGE = 365 * 24 * 3600


def day_of(client, **query):
    today = read(client, "daily", **query)
    return today["date"], today["ends_at"]


def solution(client, day):
    return client.get(f"/api/v1/daily/{day}/kings/solution")


def close_of(day):
    return f"{Board.objects.get(date=day).final_at:%d %H:%M}"


def test_a_script_follows_the_site_and_a_visitor_may_name_a_zone(ann, bob):
    move_to(bob, AUCKLAND)
    visitor, sites = ApiClient(), ("2027-03-10", "2027-03-11T00:00:00Z")
    assert day_of(ann) == day_of(visitor) == day_of(ann, time_zone=AUCKLAND) == sites
    aucklands = ("2027-03-11", "2027-03-11T11:00:00Z")
    assert day_of(bob) == day_of(visitor, time_zone=AUCKLAND) == aucklands
    assert ann.post_json(f"/api/v1/daily/{TOMORROW}/kings/play").status_code == 404


@pytest.mark.parametrize("zone", ["Mars/Olympus", "../etc/passwd", "europe/london"])
def test_an_unknown_zone_is_named(ann, zone):
    for response in (
        ann.send("PATCH", "/api/v1/me", {"time_zone": zone}),
        ApiClient().get("/api/v1/daily", {"time_zone": zone}),
    ):
        assert response.status_code == 400
        assert zone in response.json()["detail"]


@pytest.mark.parametrize("nothing", [None, ""])
def test_a_zone_cannot_be_unset(ann, nothing):
    move_to(ann, "Asia/Calcutta")
    assert ann.send("PATCH", "/api/v1/me", {"time_zone": nothing}).status_code == 400
    assert read(ann, "me")["time_zone"] == "Asia/Calcutta"


@pytest.mark.postgresql
def test_a_board_stays_secret_until_its_day_is_over_in_the_west(ann, bob, clock):
    game = start(ann)
    assert close_of(TODAY) == "11 01:00"
    move_to(bob, LOS_ANGELES)
    assert close_of(TODAY) == "11 09:00"

    clock.set("2027-03-11 07:59")
    board = read(ann, f"daily/{TODAY}/kings")
    assert (board["closes_at"], board["deal"]) == ("2027-03-11T01:00:00Z", None)
    assert refusal(solution(ann, TODAY)) == (403, "board_open")
    last = start(bob)
    clock.set("2027-03-11 08:59")
    finish(ann, game)
    finish(bob, last)
    assert [leaderboard(one, TODAY)["me"]["state"] for one in (ann, bob)] == ["unranked", "ranked"]
    assert solution(ApiClient(), TODAY).status_code == 403
    clock.set("2027-03-11 09:00")
    assert solution(ApiClient(), TODAY).status_code == 200


def test_a_first_zone_in_the_west_opens_no_closed_board(ann, bob, clock):
    start(bob)
    clock.set("2027-03-11 02:00")
    move_to(ann, LOS_ANGELES)
    assert day_of(ann) == ("2027-03-11", "2027-03-12T08:00:00Z")
    assert close_of(TODAY) == "11 01:00"


def test_a_first_zone_in_mid_day_costs_neither_the_game_nor_the_streak(ann, bob, win, clock):
    clock.set(YESTERDAY)
    win(ann)
    win(bob)
    clock.set(TODAY)
    game = start(ann)
    for player in (ann, bob):
        move_to(player, AUCKLAND)
        assert (day_of(player)[0], streak(player)) == (str(TOMORROW), (1, 1))
    clock.set("2027-03-11 00:30")
    finish(ann, game)
    win(ann)
    win(bob)
    assert leaderboard(ann, TODAY)["me"]["state"] == "ranked"
    assert (streak(ann), streak(bob)) == ((3, 3), (2, 2))


def test_a_board_is_locked_once_its_date_begins_in_the_east(ann, clock):
    clock.set("2027-03-10 10:59")
    ensure_coming_boards()
    move_to(ann, AUCKLAND)
    scheduling.regenerate(TOMORROW, "kings")
    clock.set("2027-03-10 11:00")
    with pytest.raises(ApiError, match="further east"):
        scheduling.regenerate(TOMORROW, "kings")


@pytest.mark.slow
@pytest.mark.postgresql
def test_an_absent_player_stops_holding_boards_open_until_they_return(ann, clock):
    move_to(ann, LOS_ANGELES)
    clock.set(date(2027, 4, 8))
    ensure_coming_boards()
    assert [close_of(date(2027, 4, day)) for day in (9, 10, 11)] == [
        "10 08:00",
        "11 01:00",
        "12 01:00",
    ]
    clock.set("2027-04-11 03:00")
    assert day_of(ann) == ("2027-04-11", "2027-04-12T07:00:00Z")
    assert [close_of(date(2027, 4, day)) for day in (10, 11)] == ["11 01:00", "12 08:00"]


def test_a_league_says_whose_day_has_not_begun_and_whose_is_over(ann, bob):
    league = league_of(ann, bob)
    move_to(ann, AUCKLAND)

    def members_on(day):
        members = read(ann, f"leagues/{league['id']}/days/{day}")["members"]
        return [(one["day_begun"], one["day_over"]) for one in members]

    assert members_on(TOMORROW) == [(True, False), (False, False)]
    assert members_on(TODAY) == [(True, True), (True, False)]


@pytest.mark.slow
def test_a_zone_adds_no_query_to_a_start_or_a_leaderboard(ann, bob):
    move_to(bob, LOS_ANGELES)
    ensure_coming_boards()
    start(ApiClient.logged_in("first"))
    without, zoned = (
        [queries(lambda one=one, step=step: step(one, TODAY)) for step in (start, leaderboard)]
        for one in (ann, bob)
    )
    assert zoned[0] <= without[0]
    assert zoned[1] <= without[1]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_no_run_of_zone_changes_gains_anything(ann, clock, settings, seed):
    rng = random.Random(seed)
    settings.TIME_ZONE = rng.choice(ZONES)
    clock.set(rng.choice([date(2027, 3, 12), date(2027, 4, 1), date(2027, 10, 29)]))
    ensure_coming_boards()
    move_to(ann, rng.choice(ZONES))
    ends, closes, games, won = {}, {}, {}, set()

    for _ in range(45):
        if rng.random() < 0.6:
            move_to(ann, rng.choice(ZONES))
        if rng.random() < 0.3:
            ensure_coming_boards()
        today, ends_at = day_of(ann)
        assert (ends.setdefault(today, ends_at), max(ends)) == (ends_at, today)
        deadline = datetime.fromisoformat(ends_at) + timedelta(hours=1)

        for board in Board.objects.filter(locks_at__lte=timezone.now()):
            before = closes.get(board.date, (board.final_at, False))
            assert board.final_at == before[0] or (board.final_at > before[0] and not before[1])
            closes[board.date] = board.final_at, board.is_closed
        assert closes[date.fromisoformat(today)][0] >= deadline
        assert solution(ann, today).status_code == (200 if today in won else 403)

        if rng.random() < 0.4:
            day = rng.choice(list(ends)[-2:])
            is_new, game = day not in games, start(ann, day)
            assert games.setdefault(day, game["id"]) == game["id"]
            entry = Entry.objects.get(game=game["id"])
            if is_new:
                assert entry.late == (day != today)
                assert entry.late or entry.game.limited_until == deadline
            elif day not in won:
                finish(ann, game)
                won.add(day)
                in_time = timezone.now() < datetime.fromisoformat(ends[day]) + timedelta(hours=1)
                assert Entry.objects.get(pk=entry.pk).late == (entry.late or not in_time)

        # A day lasts 12 hours or more, so these steps meet every date.
        later = timezone.now() + timedelta(minutes=rng.choice([1, 59, 300, 700]))
        clock.set(min(later, deadline - timedelta(minutes=30)).astimezone(UTC).isoformat())

    dates = [date.fromisoformat(day) for day in ends]
    assert (dates[-1] - dates[0]).days + 1 == len(dates) > 3
