"""Chooses Redis when there is one and it answers, else a file on this machine."""

from collections.abc import Callable
from functools import cache
from typing import TypeVar

from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

from config.base.stores.breaker import broker_and_cache

Result = TypeVar("Result")


@cache
def redis_client(url: str, timeout: float) -> Redis | None:
    """One for the process, since it keeps a pool of connections for its threads."""
    if not url:
        return None
    return Redis.from_url(
        url, socket_timeout=timeout, socket_connect_timeout=timeout, retry=Retry(NoBackoff(), 0)
    )


def redis_or_file(on_redis: Callable[[], Result] | None, on_file: Callable[[], Result]) -> Result:
    if on_redis and not broker_and_cache.is_resting:
        try:
            return on_redis()
        except RedisError as error:
            broker_and_cache.trip(error)
    return on_file()
