"""A player's request for a hint: what is known, a short search, then a worker."""

import time
from uuid import UUID

from django.core.cache import cache

from config.base.http.rate_limits import RateLimit
from config.base.jobs.queueing import enqueue
from games.hints.advice import Advice, Effort, advise
from games.models import Game

QUICK = Effort(seconds_each=0.02, seconds_in_all=0.04, longest_trail=500)
WORKER = Effort(seconds_each=1, seconds_in_all=4, must_answer=True, is_last_word=True)
WITHOUT_WORKER = Effort(seconds_each=0.6, seconds_in_all=0.8, must_answer=True)
WORKER_PATIENCE_SECONDS = 1.4
ANSWER_SECONDS = 60

LONG_SEARCHES = RateLimit("long searches", 20)


def ask(game: Game) -> Advice | None:
    """None while a worker searches."""
    key = _answer_key(game)
    known: Advice | float | None = cache.get(key)
    if isinstance(known, Advice):
        return known
    if known is None:
        if advice := advise(game, QUICK):
            return advice
        LONG_SEARCHES.spend(game.player_id)
        cache.add(key, time.time(), ANSWER_SECONDS)
        # A player has one place in the queue, so that the worker serves everyone in turn.
        if cache.add(_place_key(game.player_id), True, 2 * WORKER.seconds_in_all):
            enqueue("games.tasks.search_hint", str(game.pk), game.version)
    elif time.time() - known > WORKER_PATIENCE_SECONDS and cache.delete(key):
        return advise(game, WITHOUT_WORKER)
    return None


def search_in_worker(game_id: UUID, version: int) -> None:
    """Leave the answer in the cache, unless the player has moved on."""
    if game := Game.objects.select_related("deal").filter(pk=game_id).first():
        if game.version == version:
            cache.set(_answer_key(game), advise(game, WORKER), ANSWER_SECONDS)
        cache.delete(_place_key(game.player_id))


def _answer_key(game: Game) -> str:
    """Holds the time of asking, until the worker puts its advice there."""
    return f"hint:{game.pk}:{game.version}"


def _place_key(player_id: int) -> str:
    return f"hint-queued-for:{player_id}"
