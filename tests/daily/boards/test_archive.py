from datetime import timedelta

import pytest
from celery import current_app
from celery.signals import beat_init

from config.base.jobs import enqueue
from daily.boards.store import ensure_todays_boards
from daily.boards.tasks import make_past_boards
from daily.models import Board
from tests.daily.playing import TODAY, YESTERDAY, finish, read, start, streak

pytestmark = pytest.mark.django_db


def days_back():
    return sorted((TODAY - day).days for day in Board.objects.values_list("date", flat=True))


def test_a_new_site_gets_two_weeks_of_boards_that_a_guest_can_play(settings, guest, run_worker):
    settings.YUKON_PAST_DAYS = 14
    for _ in range(2):
        enqueue(
            current_app.tasks[settings.CELERY_BEAT_SCHEDULE["past boards of a new site"]["task"]]
        )
        run_worker()
        assert days_back() == list(range(15))
    board = read(guest, f"daily/{YESTERDAY}/kings")
    assert (board["closed"], board["closes_at"]) == (True, "2027-03-10T01:00:00Z")
    assert guest.new_game("kings", deal=board["deal"])["winnable"]
    assert read(guest, "daily")["date"] == str(TODAY)


def test_a_closed_board_that_is_won_as_an_ordinary_deal_is_marked_for_its_winner(
    settings, ann, bob
):
    settings.YUKON_PAST_DAYS = 2
    make_past_boards()
    code = read(ann, f"daily/{YESTERDAY}/kings")["deal"]
    finish(ann, ann.new_game("kings", deal=code))
    bob.new_game("kings", deal=code)

    def marked(player):
        days = read(player, "calendar")["days"]
        return [day["date"] for day in days for one in day["boards"] if one["won_after_close"]]

    assert (marked(ann), marked(bob), streak(ann)) == ([str(YESTERDAY)], [], (0, 0))


def test_they_are_made_as_soon_as_the_scheduler_starts(settings, run_worker):
    settings.YUKON_PAST_DAYS, settings.YUKON_POOL_SIZE = 1, 0
    beat_init.send(sender=None)
    run_worker()
    assert days_back()[-1] == 1


def test_they_neither_break_a_streak_nor_add_to_one(settings, ann, win):
    settings.YUKON_PAST_DAYS = 3
    make_past_boards()
    ann.player.repairs.create(date=TODAY - timedelta(days=3))
    finish(ann, start(ann, YESTERDAY))
    win(ann)
    assert streak(ann) == (2, 2)


@pytest.mark.parametrize(("age", "expected"), [(2, [0, 2, 3, 4]), (5, [0, 5])])
def test_only_days_before_the_sites_first_are_filled(settings, clock, age, expected):
    settings.YUKON_PAST_DAYS = 4
    clock.set(TODAY - timedelta(days=age))
    ensure_todays_boards()
    clock.set(TODAY)
    make_past_boards()
    assert days_back() == expected
