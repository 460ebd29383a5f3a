"""A question about a game in play: answered by a short search, or else by a worker."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar
from uuid import UUID

from django.core.cache import cache

from config.base.http.rate_limits import RateLimit
from config.base.jobs.queueing import enqueue
from config.base.store import store
from games.models import Game

WORKER_PATIENCE_SECONDS = 1.4
ANSWER_SECONDS = 60
# After this long, a player's place in the queue may have been lost with its message.
PLACE_SECONDS = 8

LONG_SEARCHES = RateLimit("long searches", 20)

Answer = TypeVar("Answer")


@dataclass(frozen=True)
class Search(Generic[Answer]):
    task: str
    """It calls `answer_in_worker`."""
    quickly: Callable[[Game], Answer | None]
    in_worker: Callable[[Game], Answer | None]
    without_worker: Callable[[Game], Answer | None]

    def ask(self, game: Game) -> Answer | None:
        """None while a worker searches."""
        key = self._answer_key(game)
        known: Answer | float | None = cache.get(key)
        if known is None:
            if answer := self.quickly(game):
                return answer
            LONG_SEARCHES.spend(game.player_id)
            if store().is_down:
                return self.without_worker(game)
            cache.add(key, time.time(), ANSWER_SECONDS)
            # A player has one place in the queue, so that the worker serves everyone in turn.
            if cache.add(self._place_key(game), True, PLACE_SECONDS):
                enqueue(self.task, str(game.pk), game.version)
        elif not isinstance(known, float):
            return known
        elif time.time() - known > WORKER_PATIENCE_SECONDS and cache.delete(key):
            return self.without_worker(game)
        return None

    def answer_in_worker(self, game_id: UUID, version: int) -> None:
        """Leave the answer in the cache, unless the player has moved on."""
        if game := Game.objects.select_related("deal").filter(pk=game_id).first():
            if game.version == version:
                cache.set(self._answer_key(game), self.in_worker(game), ANSWER_SECONDS)
            cache.delete(self._place_key(game))

    def _answer_key(self, game: Game) -> str:
        """Holds the time of asking, until the worker puts its answer there."""
        return f"answer:{self.task}:{game.pk}:{game.version}"

    def _place_key(self, game: Game) -> str:
        return f"place:{self.task}:{game.player_id}"
