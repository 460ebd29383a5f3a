from datetime import timedelta

import pytest
from celery import current_app
from django.db import connection

from config.base.jobs import enqueue
from daily.boards import store
from daily.boards.store import ensure_boards
from daily.boards.tasks import make_boards
from daily.models import Board
from games.engine import line_wins
from games.models import Deal, Hint
from tests.daily.playing import TODAY, TOMORROW, YESTERDAY, read, refusal, start
from tests.support.api import ApiClient
from tests.support.racing import race

pytestmark = pytest.mark.django_db


def test_the_scheduled_task_makes_eight_days_of_proved_secret_boards(settings, run_worker):
    settings.YUKON_DAILY_VARIANTS = ["hard", "kings"]
    enqueue(current_app.tasks[settings.CELERY_BEAT_SCHEDULE["boards at midnight"]["task"]])
    run_worker()
    made = Board.objects.all()
    assert {(board.date, board.variant) for board in made} == {
        (TODAY + timedelta(days=ahead), variant)
        for ahead in range(8)
        for variant in ("kings", "hard")
    }
    for board in made:
        assert line_wins(board.deal.start, tuple(board.deal.moves))
        assert (board.deal.secret_until, board.deal.pooled) == (board.final_at, False)
        assert not board.deal.hints_pending
    assert Hint.objects.exists()


def test_making_boards_again_changes_nothing():
    make_boards()
    before = list(Board.objects.order_by("pk").values())
    make_boards()
    assert list(Board.objects.order_by("pk").values()) == before
    assert Deal.objects.count() == 8


@pytest.mark.slow
def test_grades_rise_from_monday_to_sunday(graded_boards, clock):
    clock.set("2027-03-08 12:00")
    make_boards()
    assert list(Board.objects.order_by("date").values_list("deal__grade", flat=True)) == [
        *("gentle", "gentle", "moderate", "moderate", "moderate", "tough", "hard"),
        "gentle",
    ]


def test_a_variant_without_grades_has_a_board_too(graded_boards, settings, guest):
    settings.YUKON_DAILY_VARIANTS = ["easy"]
    assert [(one["variant"], one["grade"]) for one in read(guest, "daily")["boards"]] == [
        ("easy", None)
    ]


def test_today_leads_with_kings_and_gives_the_servers_times(settings, guest):
    settings.YUKON_DAILY_VARIANTS = ["hard", "kings"]
    today = read(guest, "daily")
    assert (today["date"], today["streak"]) == ("2027-03-10", None)
    assert (today["now"], today["ends_at"]) == ("2027-03-10T12:00:00Z", "2027-03-11T00:00:00Z")
    assert [(board["variant"], board["closes_at"]) for board in today["boards"]] == [
        ("kings", "2027-03-11T01:00:00Z"),
        ("hard", "2027-03-11T01:00:00Z"),
    ]


def test_the_devices_clock_changes_nothing(ann):
    skewed = ann.get("/api/v1/daily", headers={"Date": "Thu, 11 Mar 2027 12:00:00 GMT"})
    assert skewed.json() == read(ann, "daily")
    body = {"date": str(TOMORROW), "started_at": "2027-03-11T12:00:00Z"}
    game = ann.post_json("/api/v1/daily/today/kings/play", body).json()
    assert (game["daily"]["date"], game["started_at"]) == (str(TODAY), "2027-03-10T12:00:00Z")


@pytest.mark.parametrize("route", ["", "/leaderboard", "/solution", "/replays/ann", "/play"])
def test_future_days_empty_past_days_and_other_variants_have_no_board(ann, route):
    ensure_boards(TOMORROW)
    for name in (f"{TOMORROW}/kings", f"{YESTERDAY}/kings", "today/easy", "today/spider"):
        method = "POST" if route == "/play" else "GET"
        assert refusal(ann.send(method, f"/api/v1/daily/{name}{route}")) == (404, "not_found")
    assert "has not opened yet" in ann.get(f"/api/v1/daily/{TOMORROW}/kings").json()["detail"]
    assert Board.objects.count() == 1


def test_a_variant_dropped_from_the_dailies_starts_no_new_game(settings, ann, bob, clock):
    game = start(ann)
    settings.YUKON_DAILY_VARIANTS = ["hard"]
    assert refusal(bob.post_json("/api/v1/daily/today/kings/play")) == (404, "not_found")
    assert start(ann)["id"] == game["id"]


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_after_a_week_without_a_worker_twenty_players_and_two_beats_agree(clock, monkeypatch):
    make_boards()
    clock.advance(days=9)
    find = store.find_winnable

    def find_outside_a_transaction(*options):
        assert not connection.in_atomic_block
        return find(*options)

    monkeypatch.setattr(store, "find_winnable", find_outside_a_transaction)
    players = [ApiClient.logged_in(f"player{n}") for n in range(20)]
    games = race([*(lambda one=one: start(one) for one in players), make_boards, make_boards])[:20]

    board = Board.objects.get(date=TODAY + timedelta(days=9))
    assert len({game["position"] for game in games}) == 1
    assert board.deal.games.count() == read(players[0], "daily/today/kings")["players"] == 20
    assert line_wins(board.deal.start, tuple(board.deal.moves))
    assert Board.objects.count() == Deal.objects.count() == 16
