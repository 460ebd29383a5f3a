"""Queues work without ever failing the request that asked for it.

A message can be lost, so tasks take ids, may run twice, and a sweep finds what is unfinished.
Tasks are named rather than imported, since they sit above the code that asks for them.
"""

import time
from collections.abc import Callable
from functools import partial

from celery import current_app
from django.core.cache import cache
from django.db import transaction
from kombu.exceptions import KombuError
from redis import RedisError

from config.base.breaker import broker_and_cache

TURN_SECONDS = 5


def enqueue(task: str, *arguments: str | int) -> None:
    """Send the task once the current transaction, if any, has committed."""
    if transaction.get_connection().in_atomic_block:
        transaction.on_commit(partial(_send, task, arguments))
    else:
        _send(task, arguments)


def enqueue_unless_recent(seconds: float, task: str, *arguments: str | int) -> None:
    if cache.add(f"queued:{task}:{arguments}", True, seconds):
        enqueue(task, *arguments)


def work_in_turns(task: str, do_next: Callable[[], bool]) -> None:
    """Call `do_next` until it finds nothing, rejoining the queue so that others have a turn."""
    deadline = time.monotonic() + TURN_SECONDS
    while do_next():
        if time.monotonic() > deadline:
            cache.set(f"taking-turns:{task}", True, 6 * TURN_SECONDS)
            enqueue(task)
            return


def resume_turns(task: str) -> None:
    """Start such a task unless it is still going, since a second would crowd the queue."""
    if not cache.get(f"taking-turns:{task}"):
        enqueue(task)


def _send(task: str, arguments: tuple[str | int, ...]) -> None:
    if broker_and_cache.is_resting:
        return
    try:
        current_app.send_task(task, arguments, ignore_result=True)
    except (KombuError, RedisError, OSError) as error:
        broker_and_cache.trip(error)
