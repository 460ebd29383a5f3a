"""Winnable deals made ahead of time, each handed out once."""

import secrets

from django.conf import settings
from django.db import transaction
from django.db.models import Count

from config.base.jobs.queueing import enqueue_unless_recent
from games.deals.making import find_winnable
from games.models import Deal, Grade
from games.rules import VARIANTS
from games.solving import GRADED_VARIANTS


def grades_of(variant: str) -> list[str]:
    """A variant has a pool for each grade, or one for the blank grade."""
    return Grade.values if variant in GRADED_VARIANTS else [""]


def levels() -> dict[tuple[str, str], int]:
    """How many deals wait, by variant and grade."""
    rows = Deal.objects.filter(pooled=True).values_list("variant", "grade").annotate(Count("pk"))
    empty = {(variant, grade): 0 for variant in VARIANTS for grade in grades_of(variant)}
    return empty | {(variant, grade): count for variant, grade, count in rows}


def take(variant: str, grade: str = "") -> Deal:
    """A winnable deal that nobody has seen, made on the spot if the pool is empty."""
    grades = grades_of(variant)
    if grade not in grades:
        deal = _claim(variant, secrets.choice(grades))
        grade = ""
    else:
        deal = _claim(variant, grade)
    enqueue_unless_recent(1, "games.tasks.fill_pools")
    if deal is None:
        deal = find_winnable(variant, grade)
        deal.save()
    return deal


@transaction.atomic
def _claim(variant: str, grade: str) -> Deal | None:
    waiting = Deal.objects.filter(pooled=True, variant=variant, grade=grade)
    deal = waiting.select_for_update(skip_locked=True).first()
    if deal:
        deal.pooled = False
        deal.save(update_fields=["pooled"])
    return deal


def fill_next() -> bool:
    """Add a deal to the emptiest pool. False if all are full."""
    (variant, grade), count = min(levels().items(), key=lambda level: level[1])
    if count >= settings.YUKON_POOL_SIZE:
        return False
    deal = find_winnable(variant, grade)
    deal.pooled = True
    deal.save()
    return True
