"""Queues work without ever failing the request that asked for it.

A message can be lost, so tasks take ids, may run twice, and a sweep finds what is unfinished.
"""

import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeAlias
from uuid import uuid4

from celery import Task
from django.conf import settings
from django.core.cache import cache
from django.db import transaction
from kombu.exceptions import KombuError
from redis import RedisError

from config.base.bursts import BURST_SECONDS, in_burst
from config.base.store import store

AnyTask: TypeAlias = "Task[Any, Any]"

TURN_SECONDS = 2
# For this long a message may be overtaken in its queue, as when a busy worker holds it.
OVERTAKEN_SECONDS = 45
# After this long it is sent again even if its queue has not moved, in case that was emptied.
LONGEST_WAIT_SECONDS = 3600
HURRY_KEY = "hurried-task"


class _Waiting(NamedTuple):
    message_id: str
    due_at: float


def enqueue(task: AnyTask, *arguments: str | int) -> None:
    """Send the task once the current transaction, if any, has committed.

    Nothing is sent if the same task with the same arguments is still waiting for a worker.
    """
    if transaction.get_connection().in_atomic_block:
        transaction.on_commit(partial(_send, task, arguments))
    else:
        _send(task, arguments)


def enqueue_unless_recent(seconds: float, task: AnyTask, *arguments: str | int) -> None:
    if cache.add(f"queued:{task.name}:{arguments}", True, seconds):
        enqueue(task, *arguments)


def enqueue_later(seconds: float, task: AnyTask) -> None:
    """For a task that rests between turns. It holds no worker while it waits."""
    _send(task, (), seconds)


def wait_out_burst(task: AnyTask, *arguments: str | int) -> bool:
    """For work that no player waits for. True if requests are queueing: it is then put off."""
    if in_burst():
        _send(task, arguments, BURST_SECONDS)
        return True
    return False


def hurry(task: AnyTask) -> None:
    """A player is watching this task's progress, so for a moment other work takes short turns."""
    cache.set(HURRY_KEY, task.name, TURN_SECONDS)


def note_begun(
    task: AnyTask, arguments: Sequence[str | int], message_id: str | None, queued_at: float | None
) -> None:
    """A task that has begun may miss what happens from now on, so it can be queued again.

    Not while a later message for it waits, or both would go on rejoining the queue.
    """
    key = _waiting_key(task, arguments)
    waiting: _Waiting | None = cache.get(key)
    if waiting and waiting.message_id == message_id:
        cache.delete(key)
    if queued_at:
        cache.set(_reached_key(task), queued_at, LONGEST_WAIT_SECONDS)


def work_in_turns(task: AnyTask, do_next: Callable[[], bool]) -> None:
    """Call `do_next` until it finds nothing, rejoining the queue so that others have a turn."""
    deadline = time.monotonic() + TURN_SECONDS
    while do_next():
        if time.monotonic() > deadline or cache.get(HURRY_KEY, task.name) != task.name:
            enqueue(task)
            return


def _send(task: AnyTask, arguments: tuple[str | int, ...], seconds: float = 0) -> None:
    key = _waiting_key(task, arguments)
    message = _Waiting(str(uuid4()), time.time() + seconds)
    if store().is_down:
        return
    if (waiting := cache.get(key)) and not (_is_lost(task, waiting) and cache.delete(key)):
        return
    if not cache.add(key, message, LONGEST_WAIT_SECONDS):
        return
    try:
        task.apply_async(arguments, countdown=seconds, task_id=message.message_id)
    except (KombuError, RedisError, OSError) as error:
        store().mark_down(error)
        cache.delete(key)


def _is_lost(task: AnyTask, waiting: _Waiting) -> bool:
    """A queue is served in order, so a message is still in it until a later one has begun."""
    is_old = time.time() > waiting.due_at + OVERTAKEN_SECONDS
    return is_old and cache.get(_reached_key(task), 0) > waiting.due_at


def _waiting_key(task: AnyTask, arguments: Sequence[str | int]) -> str:
    return ":".join(["waiting message", task.name, *map(str, arguments)])


def _reached_key(task: AnyTask) -> str:
    """Holds the time of sending of the message that began last, in this task's queue."""
    route = settings.CELERY_TASK_ROUTES.get(task.name, {})
    return f"queue reached:{route.get('queue', settings.CELERY_TASK_DEFAULT_QUEUE)}"
