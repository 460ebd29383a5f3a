"""Cache entries in Redis."""

from typing import cast

from redis import Redis

# In one step, so that an entry that has just expired is not brought back without an expiry.
INCREASE = """
    local value = redis.call('GET', KEYS[1])
    if value and tonumber(value) then return redis.call('INCRBY', KEYS[1], ARGV[1]) end
"""


class RedisStore:
    def __init__(self, client: Redis) -> None:
        self.client = client

    def get(self, key: str) -> bytes | int | None:
        value = cast(bytes | None, self.client.get(key))
        return int(value) if value and value.lstrip(b"-").isdigit() else value

    def set(self, key: str, value: bytes | int, seconds: float) -> None:
        if seconds > 0:
            self.client.set(key, value, px=_milliseconds(seconds))
        else:
            self.delete(key)

    def add(self, key: str, value: bytes | int, seconds: float) -> bool:
        if seconds <= 0:
            return not self.client.exists(key)
        return bool(self.client.set(key, value, px=_milliseconds(seconds), nx=True))

    def touch(self, key: str, seconds: float) -> bool:
        return bool(self.client.pexpire(key, int(seconds * 1000)))

    def delete(self, key: str) -> bool:
        return bool(self.client.delete(key))

    def increase(self, key: str, amount: int) -> int | None:
        return cast(int | None, self.client.eval(INCREASE, 1, key, amount))

    def count(self, key: str, seconds: float, amount: int) -> int:
        total = int(self.client.incr(key, amount))
        if total == amount:
            self.client.pexpire(key, _milliseconds(seconds))
        return total

    def clear(self) -> None:
        # The queues share this Redis, so only keys of Django's form go.
        for key in self.client.scan_iter(":*"):
            self.client.delete(key)


def _milliseconds(seconds: float) -> int:
    return max(1, int(seconds * 1000))
