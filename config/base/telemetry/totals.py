"""Running totals that every process of the site adds to."""

import json
import os
from functools import partial

from django.conf import settings
from redis import Redis

from config.base.stores.redis_or_file import redis_client, redis_or_file
from config.base.stores.scratch_file import ScratchFile

REDIS_KEY = "metrics"
SCHEMA = "CREATE TABLE IF NOT EXISTS total (key TEXT PRIMARY KEY, amount REAL) WITHOUT ROWID"
ADD = """INSERT INTO total SELECT key, value FROM json_each(?) WHERE true
         ON CONFLICT (key) DO UPDATE SET amount = amount + excluded.amount"""


class Totals:
    def __init__(self) -> None:
        self.redis = redis_client(settings.REDIS_URL, settings.REDIS_TIMEOUT_SECONDS)
        self.file = ScratchFile(settings.YUKON_DATA_DIR / "metrics.sqlite3", SCHEMA)

    def add(self, amounts: dict[str, float]) -> None:
        on_redis = partial(_add_in_redis, self.redis, amounts) if self.redis else None
        redis_or_file(on_redis, lambda: self.file.run(ADD, json.dumps(amounts)))

    def read(self) -> dict[str, float]:
        on_redis = partial(_read_from_redis, self.redis) if self.redis else None
        return redis_or_file(on_redis, lambda: dict(self.file.run("SELECT key, amount FROM total")))


def _add_in_redis(client: Redis, amounts: dict[str, float]) -> object:
    pipeline = client.pipeline(transaction=False)
    for key, amount in amounts.items():
        pipeline.hincrbyfloat(REDIS_KEY, key, amount)
    return pipeline.execute()


def _read_from_redis(client: Redis) -> dict[str, float]:
    return {os.fsdecode(key): float(amount) for key, amount in client.hgetall(REDIS_KEY).items()}
