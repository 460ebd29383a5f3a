import shutil
from uuid import uuid4

import pytest
import time_machine
from celery import current_app
from django.conf import settings
from django.core.cache import cache
from django.db import connection
from django.utils import timezone

from config.base.jobs import queueing
from config.celery import Scheduler
from games import tasks

TASK = "games.tasks.solve_pending_deals"
OTHER = "config.tasks.prune_reports"


def test_a_task_that_is_waiting_is_not_queued_again(run_worker):
    for _ in range(3):
        queueing.enqueue(TASK)
        tasks.resume_unfinished_work()
    assert run_worker() == [TASK]
    queueing.enqueue(TASK)
    assert run_worker() == [TASK]


def test_a_long_wait_is_not_taken_for_a_loss(run_worker):
    """The other queue moves meanwhile, which says nothing of this one."""
    with time_machine.travel(timezone.now(), tick=False) as clock:
        for _ in range(30):
            queueing.enqueue(TASK)
            clock.shift(60)
            queueing.enqueue("games.tasks.search_hint", str(uuid4()), 0)
            run_worker(["hints"])
        assert run_worker() == [TASK]


@pytest.mark.parametrize(("later", "seconds"), [([OTHER], 60), ([], 3601)])
def test_a_lost_message_is_sent_again_once_overtaken_or_else_after_an_hour(
    run_worker, later, seconds
):
    with time_machine.travel(timezone.now(), tick=False) as clock:
        queueing.enqueue(TASK)
        run_worker(["hints"])
        shutil.rmtree(settings.YUKON_DATA_DIR / "queue")
        clock.shift(1)
        for task in later:
            queueing.enqueue(task)
        assert run_worker() == later
        queueing.enqueue(TASK)
        assert run_worker() == []
        clock.shift(seconds)
        queueing.enqueue(TASK)
        assert run_worker() == [TASK]


def test_long_work_rejoins_the_queue(run_worker, monkeypatch):
    monkeypatch.setattr(queueing, "TURN_SECONDS", 0.01)
    queueing.work_in_turns(TASK, lambda: True)
    assert run_worker() == [TASK]


def test_the_scheduler_adds_no_task_that_is_waiting(run_worker):
    scheduler = Scheduler(current_app)
    for _ in range(3):
        scheduler.apply_entry(scheduler.schedule["closed reports"])
    assert run_worker() == ["config.tasks.prune_reports"]


def test_long_work_that_was_taken_for_lost_goes_on_as_one_task(
    run_worker, monkeypatch, django_capture_on_commit_callbacks
):
    """Two messages wait, and each turn leaves more to do until the fourth."""
    monkeypatch.setattr(queueing, "TURN_SECONDS", -1)
    more = iter([True, True, True])
    monkeypatch.setattr(tasks.making, "solve_next_pending", lambda: next(more, False))
    with django_capture_on_commit_callbacks(execute=True):
        queueing.enqueue(TASK)
    connection.run_on_commit.clear()
    cache.clear()
    queueing.enqueue(TASK)
    assert run_worker() == [TASK] * 4


def test_every_scheduled_task_exists():
    current_app.loader.import_default_modules()
    scheduled = {entry["task"] for entry in settings.CELERY_BEAT_SCHEDULE.values()}
    assert scheduled <= set(current_app.tasks)
