from celery import current_app
from django.conf import settings

from config.base.jobs import queueing

TASK = "games.tasks.solve_pending_deals"


def test_long_work_rejoins_the_queue_and_is_not_started_twice(run_worker, monkeypatch):
    monkeypatch.setattr(queueing, "TURN_SECONDS", 0.5)
    queueing.resume_turns(TASK)
    assert run_worker() == [TASK]

    queueing.work_in_turns(TASK, lambda: True)
    queueing.resume_turns(TASK)
    assert run_worker() == [TASK]


def test_every_scheduled_task_exists():
    current_app.loader.import_default_modules()
    scheduled = {entry["task"] for entry in settings.CELERY_BEAT_SCHEDULE.values()}
    assert scheduled <= set(current_app.tasks)
