"""The Celery application, for `celery --app config.celery`."""

import os
import time
import warnings
from typing import Any

from celery import Celery, Task, beat, bootsteps, signals
from celery.exceptions import SecurityWarning

# First, since a module may read a setting as it loads.
os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

from config.base import heartbeat, metrics
from config.base.jobs import enqueue, note_begun
from config.base.logs import request_id

# The system checks import every view, which a worker has no use for.
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")

# Celery warns at length when root runs it. The danger is pickled messages, and ours are JSON.
warnings.filterwarnings("ignore", category=SecurityWarning)

# A quarter of a core that a request also wants: any less, and a busy machine starves reviews.
BULK_NICENESS = 5


class WorkerHeartbeat(bootsteps.StartStopStep):
    requires = ("celery.worker.components:Timer",)

    def start(self, parent: Any) -> None:
        def record() -> None:
            for queue in parent.app.amqp.queues.consume_from:
                heartbeat.record(queue)

        record()
        parent.timer.call_repeatedly(heartbeat.INTERVAL_SECONDS, record)


class Scheduler(beat.Scheduler):
    """Every task catches up by itself, so this keeps no file that a crash could spoil."""

    def apply_entry(self, entry: beat.ScheduleEntry, producer: Any = None) -> None:
        enqueue(app.tasks[str(entry.task)])

    def tick(self, *args: Any, **kwargs: Any) -> float:
        heartbeat.record("scheduler")
        return min(super().tick(*args, **kwargs), heartbeat.INTERVAL_SECONDS)


app = Celery("yukon")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.steps["worker"].add(WorkerHeartbeat)
app.autodiscover_tasks()
app.set_default()


@signals.setup_logging.connect
def keep_django_logging(**_: Any) -> None:
    """Celery leaves logging alone once this signal has a receiver."""


@signals.beat_init.connect
def run_schedule_once(**_: Any) -> None:
    """Catch up on whatever was missed while no scheduler ran."""
    for name in dict.fromkeys(entry["task"] for entry in app.conf.beat_schedule.values()):
        enqueue(app.tasks[name])


@signals.worker_process_init.connect
def report_metrics(**_: Any) -> None:
    metrics.keep_flushing()


@signals.worker_process_init.connect
def give_way_to_players(**_: Any) -> None:
    """A crowd's wins each queue a review, just when their requests need the cores most."""
    if set(app.amqp.queues.consume_from) == {"bulk"}:
        os.nice(BULK_NICENESS)


@signals.before_task_publish.connect
def stamp_message(headers: dict[str, Any], **_: Any) -> None:
    headers.update(queued_at=time.time(), request_id=request_id.get())


@signals.task_prerun.connect
def read_stamp(task: "Task[Any, Any]", args: list[Any], **_: Any) -> None:
    queued_at = task.request.get("queued_at")
    note_begun(task, args, task.request.id, queued_at)
    request_id.set(task.request.get("request_id") or "")
    if queued_at:
        queue = (task.request.delivery_info or {}).get("routing_key") or ""
        metrics.QUEUE_DELAY.observe(max(0, time.time() - queued_at), queue)
