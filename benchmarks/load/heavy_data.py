"""What benchmarks.load.heavy_players runs inside its site."""

import time
import uuid

from celery import current_app
from django.db import transaction

from accounts.models import Player
from games.models import Game, LogPart

TIMED_MESSAGES = 100


@transaction.atomic
def copy_only_game(username: str, copies: int) -> None:
    game = Game.objects.get(player__user__username=username)
    log = list(game.log_parts.values("start", "stop", "packed"))
    for _ in range(copies):
        game.pk = uuid.uuid4()
        game.save(force_insert=True)
        LogPart.objects.bulk_create(LogPart(game=game, **row) for row in log)


def is_erasing() -> bool:
    return Player.objects.filter(is_deleted=True).exists()


def queue_ms_each(depth: int) -> float:
    """The CPU time to take a message from a queue of this depth, which no worker reads."""
    with current_app.connection() as connection, connection.SimpleQueue(f"depth{depth}") as queue:
        for number in range(depth):
            queue.put(number)
        started = time.process_time()
        for _ in range(TIMED_MESSAGES):
            queue.get(block=False).ack()
        return (time.process_time() - started) * 1000 / TIMED_MESSAGES
