"""Winnable deals made ahead of time, each handed out once.

Fair deals cost far more to find, so they have pools of their own. In a variant without grades
no card is hidden and every winnable deal is fair, so its one pool serves for both.
"""

import random

from django.conf import settings
from django.db import transaction
from django.db.models import Count, Q

from config.base.jobs.queueing import enqueue_unless_recent
from games.deals.making import find_winnable
from games.models import Deal, Grade
from games.rules import VARIANTS
from games.solving import GRADED_VARIANTS

IN_FAIR_POOL = Q(fair=True, variant__in=sorted(GRADED_VARIANTS))

Levels = dict[tuple[str, str], int]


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


def _levels(variants: list[str], which: Q) -> Levels:
    waiting = Deal.objects.filter(which, pooled=True)
    rows = waiting.values_list("variant", "grade").annotate(Count("pk"))
    empty = {(variant, grade): 0 for variant in variants for grade in grades_of(variant)}
    return empty | {(variant, grade): count for variant, grade, count in rows}


def take(variant: str, grade: str = "", fair: bool = False) -> Deal:
    """A winnable deal that nobody has seen, made on the spot if the pool is empty.

    With `fair` it is a fair one if any is ready, which the deal's own `fair` tells.
    """
    grades = grades_of(variant)
    if grade in grades:
        grades = [grade]
    else:
        grades, grade = random.sample(grades, len(grades)), ""
    if fair and variant in GRADED_VARIANTS:
        for each in grades:
            if deal := claim_fair(variant, each):
                return deal
    deal = _claim(Q(variant=variant, grade=grades[0]) & ~IN_FAIR_POOL)
    enqueue_unless_recent(1, "games.tasks.fill_pools")
    if deal is None:
        deal = find_winnable(variant, grade)
        deal.save()
    return deal


def claim_fair(variant: str, grade: str) -> Deal | None:
    """Take a deal out of a fair pool, if there is one. It never solves."""
    deal = _claim(Q(variant=variant, grade=grade) & IN_FAIR_POOL)
    if deal and settings.YUKON_FAIR_SHARE:
        enqueue_unless_recent(1, "games.tasks.find_fair_deals")
    return deal


@transaction.atomic
def _claim(which: Q) -> Deal | None:
    deal = Deal.objects.filter(which, pooled=True).select_for_update(skip_locked=True).first()
    if deal:
        deal.pooled = False
        deal.save(update_fields=["pooled"])
    return deal


def fill_next() -> bool:
    """Add a deal to the emptiest pool, leaving out the fair ones. False if all are full."""
    (variant, grade), count = min(levels().items(), key=lambda level: level[1])
    if count >= settings.YUKON_POOL_SIZE:
        return False
    deal = find_winnable(variant, grade)
    deal.pooled = True
    deal.save()
    return True
