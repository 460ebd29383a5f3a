"""The odds of what a player sees, kept in the cache for everyone who plays the same deal."""

import hashlib

from django.core.cache import cache

from config.base.http.rate_limits import RateLimit
from games import solving
from games.models import Game
from games.rules.sight import Sight
from games.solving import Odds

# With the seed left at 0, players who see the same cards get the same figures, and so does
# `yukon odds`.
SAMPLES = 200
# Budgets are in nodes, so that a score does not depend on the machine or its load.
NODES_FOR_ONLY_WORLD = 100_000
NODES_A_WORLD = 50_000
NODES_IN_ALL = 400_000
QUICK_SECONDS = 0.2
LONGEST_SECONDS = 1.0
KEPT_SECONDS = 3600

QUICK_ESTIMATES = RateLimit("new estimates of the odds", 120)


def estimate(deal_id: int, sight: Sight, kept_seconds: float = KEPT_SECONDS) -> Odds:
    """If the nodes run out the answer rests on fewer worlds, and says so."""
    key = _key(deal_id, sight)
    found: Odds | None = cache.get(key)
    if found is None:
        found = _work_out(sight)
        cache.set(key, found, kept_seconds)
    elif kept_seconds > KEPT_SECONDS:
        cache.touch(key, kept_seconds)
    return found


def estimate_within(deal_id: int, sight: Sight, seconds: float) -> tuple[Odds, bool]:
    """For a player who is waiting: the odds, and whether they are all that `estimate` gives.

    If time runs out they rest on fewer worlds, and are not kept, so that no review can use them.
    """
    key = _key(deal_id, sight)
    if known := cache.get(key):
        return known, True
    found = _work_out(sight, seconds)
    if is_whole := found.ms < 1000 * seconds:
        cache.set(key, found, KEPT_SECONDS)
    return found, is_whole


def estimate_quickly(game: Game, sight: Sight) -> Odds | None:
    """For a request. None if it would take long, or the player has another under way."""
    busy = f"estimating-for:{game.player_id}"
    found: Odds | None = cache.get(_key(game.deal_id, sight))
    if found is not None:
        return found
    QUICK_ESTIMATES.spend(game.player_id)
    if not cache.add(busy, True, 5):
        return None
    try:
        found, is_whole = estimate_within(game.deal_id, sight, QUICK_SECONDS)
    finally:
        cache.delete(busy)
    return found if is_whole else None


def estimate_at_length(game: Game, sight: Sight) -> Odds:
    """For help in play that `estimate_quickly` could not give."""
    return estimate_within(game.deal_id, sight, LONGEST_SECONDS)[0]


def is_known(deal_id: int, sight: Sight) -> bool:
    return cache.get(_key(deal_id, sight)) is not None


def _work_out(sight: Sight, seconds: float | None = None) -> Odds:
    return solving.odds(
        sight.position,
        seen=sight.seen,
        samples=SAMPLES,
        nodes=NODES_A_WORLD if len(sight.unseen) > 1 else NODES_FOR_ONLY_WORLD,
        nodes_in_all=NODES_IN_ALL,
        seconds=seconds,
    )


def _key(deal_id: int, sight: Sight) -> str:
    """It names the deal, or a quick answer for a typed-in position would confirm a guess."""
    return f"estimate:{deal_id}:{hashlib.blake2b(str(sight).encode(), digest_size=12).hexdigest()}"
