"""Finds fair deals, and tests stored ones. None of this is for a request or a transaction.

A test is many games long and a worker's turn is short, so a test that the deadline interrupts is
saved in the cache and resumed in the next turn. Losing the entry only loses that work.
"""

import time

from django.core.cache import cache

from games import engine
from games.deals.store import find_winnable, fingerprint
from games.models import Deal

CACHE_SECONDS = 3600


def find_fair(variant: str, grade: str, deadline: float) -> Deal | None:
    """An unsaved fair deal, or None if there is none by this time of `time.monotonic`."""
    key = f"fair candidate:{variant}:{grade}"
    deal: Deal | None = cache.get(key)
    # Of two workers that read the entry, only one goes on with its deal.
    if deal and not cache.delete(key):
        deal = None
    while time.monotonic() < deadline:
        deal = deal or find_winnable(variant, grade)
        if deal.fair_tested or run_test(deal, deadline):
            if deal.fair:
                return deal
            deal = None
    if deal:
        cache.set(key, deal, CACHE_SECONDS)
    return None


def run_test(deal: Deal, deadline: float) -> bool:
    """Set a winnable deal's `fair`, without saving it. False if the deadline came first."""
    key = f"fair tries:{fingerprint(deal.start)}"
    won: int = cache.get(key, 0)
    tries = engine.fair_tries(deal.start, won)
    while outcome := next(tries, None):
        won += 1
        if time.monotonic() > deadline:
            cache.set(key, won, CACHE_SECONDS)
            return False
    deal.fair, deal.fair_tested = outcome is None, True
    return True
