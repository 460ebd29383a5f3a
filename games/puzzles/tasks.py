"""Keeps each variant's puzzles ahead of its keenest player, in the fair search's share of time."""

import random
from typing import Any

from django.conf import settings
from django.db.models import Max
from django.dispatch import receiver

from config.base.jobs import enqueue_unless_recent
from games.deals.pool import find_fair_deals
from games.puzzles import blunders
from games.puzzles.mining import mine
from games.puzzles.models import OFFERED, PUZZLE_VARIANTS, Progress, Puzzle
from games.signals import turn_offered

WANTED_AHEAD = 50
FEW_AHEAD = 3
# The chance of taking a turn that the search for fair deals could also use.
USUAL_CHANCE = 0.25
CHANCE_WITH_FEW = 0.7


def wake_worker() -> None:
    if settings.YUKON_FAIR_SHARE:
        enqueue_unless_recent(2, find_fair_deals)


def ahead(variant: str) -> int:
    """Every player has at least this many puzzles that they have not answered."""
    keenest = Progress.objects.filter(variant=variant).aggregate(most=Max("used", default=0))
    return Puzzle.objects.filter(OFFERED, variant=variant).count() - int(keenest["most"])


@receiver(turn_offered)
def take_turn(deadline: float, is_spare: bool, **_: Any) -> bool:
    """Mine a puzzle or measure a blunder. False if the turn was not used."""
    levels = {variant: ahead(variant) for variant in PUZZLE_VARIANTS}
    short = [variant for variant, level in levels.items() if level < WANTED_AHEAD]
    has_few = min(levels.values()) < FEW_AHEAD
    if not is_spare and random.random() > (CHANCE_WITH_FEW if has_few else USUAL_CHANCE):
        return False
    if (not short or random.random() < USUAL_CHANCE) and blunders.measure_next():
        return True
    if not short:
        return False
    # A variant with fewer puzzles gets more turns.
    weights = [1 / (1 + max(levels[variant], 0)) ** 2 for variant in short]
    if puzzle := mine(random.choices(short, weights)[0], deadline):
        puzzle.save()
    return True
