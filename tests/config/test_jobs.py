import shutil
from uuid import uuid4

import pytest
import time_machine
from celery import current_app
from django.conf import settings
from django.core.cache import cache
from django.db import connection
from django.utils import timezone

from config.base import jobs
from config.celery import Scheduler
from config.site.reports.tasks import prune_reports
from games.deals import batches
from games.deals.batches import solve_pending_deals
from games.help.tasks import search_hint
from games.tasks import resume_unfinished_work

TASK = solve_pending_deals
OTHER = prune_reports


def test_a_task_that_is_waiting_is_not_queued_again(run_worker):
    for _ in range(3):
        jobs.enqueue(TASK)
        resume_unfinished_work()
    assert run_worker() == [TASK.name]
    jobs.enqueue(TASK)
    assert run_worker() == [TASK.name]


def test_a_long_wait_is_not_taken_for_a_loss(run_worker):
    """The other queue moves meanwhile, which says nothing of this one."""
    with time_machine.travel(timezone.now(), tick=False) as clock:
        for _ in range(30):
            jobs.enqueue(TASK)
            clock.shift(60)
            jobs.enqueue(search_hint, str(uuid4()), 0)
            run_worker(["hints"])
        assert run_worker() == [TASK.name]


@pytest.mark.parametrize(("later", "seconds"), [([OTHER], 60), ([], 3601)])
def test_a_lost_message_is_sent_again_once_overtaken_or_else_after_an_hour(
    run_worker, later, seconds
):
    with time_machine.travel(timezone.now(), tick=False) as clock:
        jobs.enqueue(TASK)
        run_worker(["hints"])
        shutil.rmtree(settings.YUKON_DATA_DIR / "queue")
        clock.shift(1)
        for task in later:
            jobs.enqueue(task)
        assert run_worker() == [task.name for task in later]
        jobs.enqueue(TASK)
        assert run_worker() == []
        clock.shift(seconds)
        jobs.enqueue(TASK)
        assert run_worker() == [TASK.name]


def test_long_work_rejoins_the_queue(run_worker, monkeypatch):
    monkeypatch.setattr(jobs, "TURN_SECONDS", 0.01)
    jobs.work_in_turns(TASK, lambda: True)
    assert run_worker() == [TASK.name]


def test_the_scheduler_adds_no_task_that_is_waiting(run_worker):
    scheduler = Scheduler(current_app)
    for _ in range(3):
        scheduler.apply_entry(scheduler.schedule["closed reports"])
    assert run_worker() == ["config.site.reports.tasks.prune_reports"]


def test_long_work_that_was_taken_for_lost_goes_on_as_one_task(
    run_worker, monkeypatch, django_capture_on_commit_callbacks
):
    """Two messages wait, and each turn leaves more to do until the fourth."""
    monkeypatch.setattr(jobs, "TURN_SECONDS", -1)
    more = iter([True, True, True])
    monkeypatch.setattr(batches, "solve_next_pending", lambda: next(more, False))
    with django_capture_on_commit_callbacks(execute=True):
        jobs.enqueue(TASK)
    connection.run_on_commit.clear()
    cache.clear()
    jobs.enqueue(TASK)
    assert run_worker() == [TASK.name] * 4


def test_every_scheduled_task_exists():
    current_app.loader.import_default_modules()
    scheduled = {entry["task"] for entry in settings.CELERY_BEAT_SCHEDULE.values()}
    assert scheduled <= set(current_app.tasks)
