"""Winnable deals made ahead of time, each handed out once.

Fair deals cost far more to find, so they have pools of their own. In a variant without grades
no card is hidden and every winnable deal is fair, so its one pool serves for both.
"""

import random
import time

from celery import shared_task
from django.conf import settings
from django.core.cache import cache
from django.db import transaction
from django.db.models import Count, Q
from django.utils import timezone

from accounts.models import Player
from config.base.jobs import enqueue_later, enqueue_unless_recent, wait_out_burst, work_in_turns
from games.deals import fairness
from games.deals.store import find_winnable
from games.engine import GRADED_VARIANTS
from games.models import UNTESTED, Deal, Grade
from games.rules import VARIANTS
from games.signals import fair_deal_pooled, turn_offered

IN_FAIR_POOL = Q(fair=True, variant__in=sorted(GRADED_VARIANTS))

# The last deals of a fair pool are kept: one for a board, and two more for races between people.
LEFT_BY_RACES = 1
LEFT_BY_GAMES = 3
# A player who has taken this many fair deals in so long leaves half of each pool to the others.
USUAL_TAKES = 5
TAKES_SECONDS = 600

Levels = dict[tuple[str, str], int]

TURN_SECONDS = 0.7
# The pool that most first games come from.
NEWCOMERS_POOL = ("hard", Grade.GENTLE.value)
# A cache key that all workers share, set during a turn and the rest after it.
# Its value is the time at which to ask again.
BUSY_KEY = "fair deals: busy until"
# How long a worker that is killed in its turn holds up the others.
LONGEST_TURN_SECONDS = 20


def grades_of(variant: str) -> list[str]:
    """A variant has a pool for each grade, or one for the blank grade."""
    return Grade.values if variant in GRADED_VARIANTS else [""]


def levels() -> Levels:
    """How many deals wait outside the fair pools, by variant and grade."""
    return _levels(list(VARIANTS), ~IN_FAIR_POOL)


def fair_levels() -> Levels:
    return _levels([name for name in VARIANTS if name in GRADED_VARIANTS], IN_FAIR_POOL)


def fair_size() -> int:
    """Never 0, since the daily boards come from these pools."""
    return max(int(settings.YUKON_POOL_SIZE), 1)


def fair_reserve(for_race: bool = False) -> int:
    """How many deals a game or a race leaves in a fair pool. Never all of a small one."""
    return min(LEFT_BY_RACES if for_race else LEFT_BY_GAMES, fair_size() // 2)


def _levels(variants: list[str], which: Q) -> Levels:
    waiting = Deal.objects.filter(which, pooled=True)
    rows = waiting.values_list("variant", "grade").annotate(Count("pk"))
    empty = {(variant, grade): 0 for variant in variants for grade in grades_of(variant)}
    return empty | {(variant, grade): count for variant, grade, count in rows}


def take(variant: str, grade: str = "") -> Deal:
    """A winnable deal that nobody has seen, made on the spot if the pool is empty."""
    grades = _grades_to_try(variant, grade)
    deal = _claim(Q(variant=variant, grade=grades[0]) & ~IN_FAIR_POOL)
    enqueue_unless_recent(1, fill_pools)
    if deal is None:
        deal = find_winnable(variant, grade if grade in grades else "")
        deal.save()
    return deal


def take_fair(
    variant: str, grade: str, player: Player, address: str, *, for_race: bool = False
) -> Deal:
    """A fair deal if one can be spared, or else a winnable one. The deal's own `fair` tells."""
    # A caller can be a new guest each time. Guests' games do not count against their races.
    taker = player.pk if player.user_id else f"{address}:{for_race}"
    key, now = f"fair deals taken:{taker}", time.time()
    takes = [at for at in cache.get(key, []) if at > now - TAKES_SECONDS]
    leave = fair_reserve(for_race) if len(takes) < USUAL_TAKES else fair_size() // 2
    for each in _grades_to_try(variant, grade) if variant in GRADED_VARIANTS else []:
        if deal := claim_fair(variant, each, leave):
            cache.set(key, [*takes, now][-USUAL_TAKES:], TAKES_SECONDS)
            return deal
    return take(variant, grade)


def claim_fair(variant: str, grade: str, leave: int = 0) -> Deal | None:
    """Take a deal out of a fair pool, if it holds more than `leave`. It never solves."""
    which = Q(variant=variant, grade=grade) & IN_FAIR_POOL
    newest = Deal.objects.filter(which, pooled=True).order_by("-pk").values("pk")[:leave]
    deal = _claim(which & ~Q(pk__in=newest))
    if deal and settings.YUKON_FAIR_SHARE:
        enqueue_unless_recent(1, find_fair_deals)
    return deal


def _grades_to_try(variant: str, grade: str) -> list[str]:
    grades = grades_of(variant)
    return [grade] if grade in grades else random.sample(grades, len(grades))


@transaction.atomic
def _claim(which: Q) -> Deal | None:
    deal = Deal.objects.filter(which, pooled=True).select_for_update(skip_locked=True).first()
    if deal:
        deal.pooled = False
        deal.save(update_fields=["pooled"])
    return deal


@shared_task
def fill_pools() -> None:
    work_in_turns(fill_pools, fill_next)


def fill_next() -> bool:
    """Add a deal to the emptiest pool, leaving out the fair ones. False if all are full."""
    (variant, grade), count = min(levels().items(), key=lambda level: level[1])
    if count >= settings.YUKON_POOL_SIZE:
        return False
    deal = find_winnable(variant, grade)
    deal.pooled = True
    deal.save()
    return True


@shared_task
def find_fair_deals() -> None:
    """Work briefly, then rest for long enough to keep within YUKON_FAIR_SHARE."""
    share = settings.YUKON_FAIR_SHARE
    if not share or wait_out_burst(find_fair_deals):
        return
    if not cache.add(BUSY_KEY, time.time() + TURN_SECONDS, LONGEST_TURN_SECONDS):
        # While this message waited, the last turn could not queue the next. So this one must.
        wait = cache.get(BUSY_KEY, 0) - time.time()
        enqueue_later(max(wait, TURN_SECONDS) + 0.1, find_fair_deals)
        return
    started = time.monotonic()
    has_work = True
    try:
        while has_work and time.monotonic() < started + TURN_SECONDS:
            has_work = _share_turn(started + TURN_SECONDS)
    finally:
        rest = (time.monotonic() - started) * (100 - share) / share
        cache.set(BUSY_KEY, time.time() + rest, rest)
    if has_work:
        enqueue_later(rest + 0.1, find_fair_deals)


def _share_turn(deadline: float) -> bool:
    """Puzzles are mined in the same share of time. False if neither has anything to do."""

    def offer(is_spare: bool) -> bool:
        replies = turn_offered.send(Deal, deadline=deadline, is_spare=is_spare)
        return any(was_used for _, was_used in replies)

    return offer(is_spare=False) or do_next(deadline) or offer(is_spare=True)


def do_next(deadline: float) -> bool:
    """Find or test one fair deal. False if nothing is left to do."""
    short = {key: count for key, count in fair_levels().items() if count < fair_size()}
    # Each kind of work gets its turns by chance, so that none can shut out the rest.
    if (
        NEWCOMERS_POOL in short
        and short[NEWCOMERS_POOL] <= fair_reserve()
        and random.random() < 0.7
    ):
        fill(*NEWCOMERS_POOL, deadline)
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
