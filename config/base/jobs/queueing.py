"""Queues work without ever failing the request that asked for it.

A message can be lost, so tasks take ids, may run twice, and a sweep finds what is unfinished.
Tasks are named rather than imported, since they sit above the code that asks for them.
"""

import time
from collections.abc import Callable, Sequence
from functools import partial
from uuid import uuid4

from celery import current_app
from django.core.cache import cache
from django.db import transaction
from kombu.exceptions import KombuError
from redis import RedisError

from config.base.stores.breaker import broker_and_cache

TURN_SECONDS = 2
# After this long, a message that no worker has begun may have been lost.
WAITING_SECONDS = 45
HURRY_KEY = "hurried-task"


def enqueue(task: str, *arguments: str | int) -> None:
    """Send the task once the current transaction, if any, has committed.

    Nothing is sent if the same task with the same arguments is still waiting for a worker.
    """
    if transaction.get_connection().in_atomic_block:
        transaction.on_commit(partial(_send, task, arguments))
    else:
        _send(task, arguments)


def enqueue_unless_recent(seconds: float, task: str, *arguments: str | int) -> None:
    if cache.add(f"queued:{task}:{arguments}", True, seconds):
        enqueue(task, *arguments)


def enqueue_later(seconds: float, task: str) -> None:
    """For a task that rests between turns. It holds no worker while it waits."""
    _send(task, (), seconds)


def hurry(task: str) -> None:
    """A player is watching this task's progress, so for a moment other work takes short turns."""
    cache.set(HURRY_KEY, task, TURN_SECONDS)


def note_begun(task: str, arguments: Sequence[str | int], message_id: str | None) -> None:
    """A task that has begun may miss what happens from now on, so it can be queued again.

    Not while a later message for it waits, or both would go on rejoining the queue.
    """
    key = _waiting_key(task, arguments)
    if cache.get(key) == message_id:
        cache.delete(key)


def work_in_turns(task: str, do_next: Callable[[], bool]) -> None:
    """Call `do_next` until it finds nothing, rejoining the queue so that others have a turn."""
    deadline = time.monotonic() + TURN_SECONDS
    while do_next():
        if time.monotonic() > deadline or cache.get(HURRY_KEY, task) != task:
            enqueue(task)
            return


def _send(task: str, arguments: tuple[str | int, ...], seconds: float | None = None) -> None:
    key, message_id = _waiting_key(task, arguments), str(uuid4())
    if broker_and_cache.is_resting or not cache.add(key, message_id, WAITING_SECONDS):
        return
    try:
        current_app.send_task(
            task, arguments, countdown=seconds, task_id=message_id, ignore_result=True
        )
    except (KombuError, RedisError, OSError) as error:
        broker_and_cache.trip(error)
        cache.delete(key)


def _waiting_key(task: str, arguments: Sequence[str | int]) -> str:
    return ":".join(["waiting", task, *map(str, arguments)])
