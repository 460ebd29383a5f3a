"""Keeps the pools of fair deals full, and tests staff's deals, in a share of one worker's time."""

import random
import time

from django.conf import settings
from django.core.cache import cache
from django.utils import timezone

from config.base.jobs.queueing import enqueue_later
from games.deals import fairness, pool
from games.models import UNTESTED, Deal, Grade
from games.signals import fair_deal_pooled

TASK = "games.tasks.find_fair_deals"
TURN_SECONDS = 0.7
# The pool that most first games come from.
NEWCOMERS = ("kings", Grade.GENTLE.value)
# Held from the start of a turn to the end of the rest after it, for all workers together.
# Its value is the time at which to ask again.
BUSY = "fair deals: busy until"
# How long a worker that is killed in its turn holds up the others.
LONGEST_TURN_SECONDS = 20


def take_turn() -> None:
    """Work briefly, then rest for long enough to keep within YUKON_FAIR_SHARE."""
    share = settings.YUKON_FAIR_SHARE
    if not share:
        return
    if not cache.add(BUSY, time.time() + TURN_SECONDS, LONGEST_TURN_SECONDS):
        # While this message waited, the last turn could not queue the next. So this one must.
        wait = cache.get(BUSY, 0) - time.time()
        enqueue_later(max(wait, TURN_SECONDS) + 0.1, TASK)
        return
    started = time.monotonic()
    has_work = True
    try:
        while has_work and time.monotonic() < started + TURN_SECONDS:
            has_work = do_next(started + TURN_SECONDS)
    finally:
        rest = (time.monotonic() - started) * (100 - share) / share
        cache.set(BUSY, time.time() + rest, rest)
    if has_work:
        enqueue_later(rest + 0.1, TASK)


def do_next(deadline: float) -> bool:
    """Work on one deal. False if nothing is left to do."""
    short = {key: count for key, count in pool.fair_levels().items() if count < pool.fair_size()}
    # Each kind of work gets its turns by chance, so that none can shut out the rest.
    if NEWCOMERS in short and short[NEWCOMERS] <= pool.fair_reserve() and random.random() < 0.7:
        fill(*NEWCOMERS, deadline)
    elif deal := None if short and random.random() < 0.5 else _next_untested():
        if fairness.run_test(deal, deadline):
            Deal.objects.filter(pk=deal.pk).update(fair=deal.fair, fair_tested=True)
    elif short:
        # Emptier pools get more turns, but never all, as fair deals of some grades are rare.
        weights = [1 / (1 + count) ** 2 for count in short.values()]
        ((variant, grade),) = random.choices(list(short), weights)
        fill(variant, grade, deadline)
    else:
        return False
    return True


def fill(variant: str, grade: str, deadline: float) -> None:
    """Add a deal to this pool, if one is found by the deadline."""
    if deal := fairness.find_fair(variant, grade, deadline):
        deal.pooled = True
        deal.save()
        fair_deal_pooled.send(Deal)


def _next_untested() -> Deal | None:
    """Boards first, since players are told whether those are fair. Then the newest."""
    untested = Deal.objects.filter(UNTESTED, retired=False)
    boards = untested.filter(scheduled=True, secret_until__gt=timezone.now()).order_by(
        "secret_until"
    )
    return boards.first() or untested.last()
