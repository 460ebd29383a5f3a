"""Each task does one small batch and rejoins the queue, so a review waits for one at most."""

from uuid import UUID

from celery import shared_task

from config.base.jobs.queueing import enqueue
from daily.reminders import delivery, news, sweep

SWEEP, DELIVER = "daily.reminders.tasks.sweep_reminders", "daily.reminders.tasks.deliver_reminders"


@shared_task
def sweep_reminders() -> None:
    if sweep.due().exists() and sweep.take_batch():
        enqueue(SWEEP)
    else:
        sweep.prune()
    if delivery.waiting().exists():
        enqueue(DELIVER)


# The timeout of a push bounds each read, which a service that answers drop by drop would get round.
@shared_task(time_limit=30)
def deliver_reminders() -> None:
    if delivery.deliver_batch():
        enqueue(DELIVER)


@shared_task
def tell_the_beaten(game_id: str) -> None:
    news.tell_the_beaten(UUID(game_id))
    enqueue(DELIVER)


@shared_task
def tell_of_race(league_id: str, host_id: int, path: str, timestamp: int) -> None:
    news.tell_of_race(UUID(league_id), host_id, path, timestamp)
    enqueue(DELIVER)
