from celery import current_app
from django.conf import settings

from config.base.jobs import queueing
from games import tasks

TASK = "games.tasks.solve_pending_deals"


def test_a_task_that_is_waiting_is_not_queued_again(run_worker):
    for _ in range(3):
        queueing.enqueue(TASK)
        tasks.resume_unfinished_work()
    assert run_worker() == [TASK]
    queueing.enqueue(TASK)
    assert run_worker() == [TASK]


def test_long_work_rejoins_the_queue(run_worker, monkeypatch):
    monkeypatch.setattr(queueing, "TURN_SECONDS", 0.01)
    queueing.work_in_turns(TASK, lambda: True)
    assert run_worker() == [TASK]


def test_every_scheduled_task_exists():
    current_app.loader.import_default_modules()
    scheduled = {entry["task"] for entry in settings.CELERY_BEAT_SCHEDULE.values()}
    assert scheduled <= set(current_app.tasks)
