"""Searches for hints and odds: briefly in the request, and otherwise in a worker."""

import heapq
import time
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from typing import Generic, TypeVar
from uuid import UUID

from celery import shared_task
from django.conf import settings
from django.core.cache import cache
from django.utils import timezone

from config.base.jobs import AnyTask, enqueue, wait_out_burst
from config.base.rate_limits import RateLimit
from config.base.store import store
from games import engine
from games.engine import Odds
from games.help import known
from games.help.hints import Advice, Effort, advise
from games.help.odds import (
    KEPT_SECONDS,
    estimate,
    estimate_at_length,
    estimate_quickly,
    is_known,
    sight_now,
)
from games.models import Deal, Game, Verdict
from games.rules import legal_moves, play
from games.rules.position import Sight

WORKER_PATIENCE_SECONDS = 1.4
ANSWER_SECONDS = 60
# After this long, a player's place in the queue may have been lost with its message.
PLACE_SECONDS = 8

PREPARED_HINT_SECONDS = 0.1
TURN_SECONDS = 0.5
# How much rarer each move makes a position, beside the odds that were given up to reach it.
RARITY_A_MOVE = 0.03

QUICK = Effort(seconds_each=0.02, seconds_in_all=0.04, longest_trail=500)
WORKER = Effort(seconds_each=1, seconds_in_all=4, must_answer=True, stores_unknown=True)
WITHOUT_WORKER = Effort(seconds_each=0.6, seconds_in_all=0.8, must_answer=True)

LONG_SEARCHES = RateLimit("long searches", 20)

Answer = TypeVar("Answer")


@dataclass(frozen=True)
class Search(Generic[Answer]):
    """Searches in the request, then in a worker, then in a request if none answers."""

    task: AnyTask
    """The Celery task, which calls `answer_in_worker`."""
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
        """Its value is the time of the request, until the worker replaces it with the answer."""
        return f"answer:{self.task.name}:{game.pk}:{game.version}"

    def _place_key(self, game: Game) -> str:
        return f"place:{self.task.name}:{game.player_id}"


@shared_task
def search_hint(game_id: str, version: int) -> None:
    HINT.answer_in_worker(UUID(game_id), version)


@shared_task
def estimate_odds(game_id: str, version: int) -> None:
    ODDS.answer_in_worker(UUID(game_id), version)


HINT = Search[Advice](
    search_hint,
    quickly=lambda game: advise(game, QUICK),
    in_worker=lambda game: advise(game, WORKER),
    without_worker=lambda game: advise(game, WITHOUT_WORKER),
)


def _estimate_at_length(game: Game) -> Odds:
    return estimate_at_length(game, sight_now(game))


ODDS = Search[Odds](
    estimate_odds,
    quickly=lambda game: estimate_quickly(game, sight_now(game)),
    in_worker=_estimate_at_length,
    without_worker=_estimate_at_length,
)


@shared_task
def prepare_hints(deal_id: int) -> None:
    """Store a hint for the position after each first move."""
    deal = Deal.objects.filter(pk=deal_id, hints_pending=True).first()
    if deal is None or wait_out_burst(prepare_hints, deal_id):
        return
    for move in legal_moves(deal.start):
        position = play(deal.start, move)
        if known.recall(deal, position) is None:
            finding = engine.solve(position, PREPARED_HINT_SECONDS)
            if finding.verdict != Verdict.UNKNOWN:
                known.remember(deal, position, finding.verdict, finding.line)
    Deal.objects.filter(pk=deal.pk).update(hints_pending=False)


@shared_task
def prepare_odds(deal_id: int) -> None:
    """Cache the odds of a secret deal's likeliest positions: early ones, and along good play.

    They are kept until the deal is no longer secret. The task queues itself until all are known.
    """
    deal = Deal.objects.filter(pk=deal_id).first()
    if deal is None or deal.secret_until is None or not deal.is_secret():
        return
    if wait_out_burst(prepare_odds, deal_id):
        return
    kept_seconds = (deal.secret_until - timezone.now()).total_seconds() + KEPT_SECONDS
    order = count()
    waiting = [(0.0, next(order), deal.start)]
    found = {deal.start}
    spent = 0.0
    for _ in range(settings.YUKON_PREPARED_ODDS):
        if not waiting:
            break
        if spent > TURN_SECONDS:
            enqueue(prepare_odds, deal_id)
            break
        rarity, _, position = heapq.heappop(waiting)
        sight, started = Sight(position), time.monotonic()
        is_new = not is_known(deal.pk, sight)
        choices = estimate(deal.pk, sight, kept_seconds).choices
        spent += is_new * (time.monotonic() - started)
        for choice in choices:
            after = position
            for move in choice.moves:
                after = play(after, move)
            if after not in found:
                found.add(after)
                added = RARITY_A_MOVE * len(choice.moves) + choices[0].share - choice.share
                heapq.heappush(waiting, (rarity + added, next(order), after))


def request_hints(deal: Deal) -> None:
    """Have a worker store the opening hints of a saved deal that many will play."""
    Deal.objects.filter(pk=deal.pk).update(hints_pending=True)
    enqueue(prepare_hints, deal.pk)
