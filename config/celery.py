"""The Celery application, for `celery -A config.celery`."""

import os
from typing import Any

from celery import Celery
from celery.signals import beat_init

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
# The system checks import every view, which a worker has no use for.
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")

app = Celery("yukon")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
app.set_default()


@beat_init.connect
def run_schedule_once(**_: Any) -> None:
    """Catch up on whatever was missed while no scheduler ran."""
    from config.base.jobs import enqueue

    for name in dict.fromkeys(entry["task"] for entry in app.conf.beat_schedule.values()):
        enqueue(name)
