"""A player's request for a hint: the store, a short search, then a worker."""

import time
from uuid import UUID

from django.core.cache import cache

from config.base.http.rate_limits import RateLimit
from config.base.jobs.queueing import enqueue
from games.hints.advice import Advice, Effort, advise
from games.models import Game

STORE_ONLY = Effort(0, 0)
QUICK = Effort(seconds_each=0.02, seconds_in_all=0.04)
WORKER = Effort(seconds_each=1, seconds_in_all=4, must_answer=True, is_last_word=True)
WITHOUT_WORKER = Effort(seconds_each=0.6, seconds_in_all=0.8, must_answer=True)
WORKER_PATIENCE_SECONDS = 1.4

LONG_SEARCHES = RateLimit("long searches", 20)


def ask(game: Game) -> Advice | None:
    """None while a worker searches."""
    key = f"hint-queued:{game.pk}:{game.version}"
    queued_at: float | None = cache.get(key)
    if advice := advise(game, QUICK if queued_at is None else STORE_ONLY):
        return advice
    if queued_at is None:
        LONG_SEARCHES.spend(game.player_id)
        if cache.add(key, time.time(), 60):
            enqueue("games.tasks.search_hint", str(game.pk), game.version)
    elif time.time() - queued_at > WORKER_PATIENCE_SECONDS and cache.delete(key):
        return advise(game, WITHOUT_WORKER)
    return None


def search_in_worker(game_id: UUID, version: int) -> None:
    """Leave the answer in the store, unless the player has moved on."""
    game = Game.objects.select_related("deal").filter(pk=game_id, version=version).first()
    if game:
        advise(game, WORKER)
