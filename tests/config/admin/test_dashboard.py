from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from config.base import heartbeat
from daily import days
from daily.models import Board
from games.deals import pool
from games.models import Deal
from tests.daily.playing import NOON, result, start
from tests.support.admin import words
from tests.support.deals import stored_deal

pytestmark = pytest.mark.postgresql


@pytest.fixture(autouse=True)
def _one_easy_board_a_day(settings):
    settings.YUKON_DAILY_VARIANTS = ["easy"]
    with time_machine.travel(NOON, tick=False):
        yield


def first_page(staff):
    return words(staff.open("/admin/"))


def test_it_tells_of_missing_boards_and_makes_them(editor):
    assert "Yukon admin" in first_page(editor)
    assert "8 boards are missing" in first_page(editor)
    assert "Every board is ready" in editor.press("/admin/", "Make missing boards")
    assert Board.objects.latest("date").date == days.today() + timedelta(days=7)


def test_it_tells_which_worker_has_gone_silent(editor):
    assert "Scheduler Not heard from" in first_page(editor)
    for process in heartbeat.PROCESSES:
        heartbeat.record(process)
    assert "All are running" in first_page(editor)
    with time_machine.travel(timezone.now() - timedelta(minutes=5), tick=False):
        heartbeat.record("hints")
    assert "Not all are running" in first_page(editor)
    assert "Worker for hints Silent for 5 minutes Scheduler Running" in first_page(editor)


def test_it_tells_how_full_the_pools_are(editor):
    stored_deal(variant="easy")
    Deal.objects.update(pooled=True)
    assert f"{len(pool.levels()) - 1} pools are empty" in first_page(editor)
    assert "Medium Yukon All 0 of 1 Easy Yukon All 1 of 1" in first_page(editor)


def test_it_counts_todays_games_and_the_wins_that_await_review(moderator, ann, guest):
    with time_machine.travel(NOON - timedelta(hours=12, seconds=1), tick=False):
        result("owl", 300, variant="easy")
    assert "Nothing awaits review" in first_page(moderator)
    result("steady", 300, variant="easy")
    result("dash", 2, variant="easy")
    start(ann, variant="easy")
    guest.new_game()
    guest.new_game("easy", position="KS / - / - / - / - / - / -")
    page = first_page(moderator)
    assert "4 played, 2 won Easy Yukon board 3 played, 2 won Other games 1 played, 0 won" in page
    assert "1 win awaits review dash" in page
