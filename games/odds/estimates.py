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
NODES_FOR_ONLY_WORLD = 1_000_000
NODES_A_WORLD = 50_000
QUICK_SECONDS = 0.2
FULL_SECONDS = 1.0
KEPT_SECONDS = 3600

QUICK_ESTIMATES = RateLimit("new estimates of the odds", 120)


def estimate(deal_id: int, sight: Sight, kept_seconds: float = KEPT_SECONDS) -> Odds:
    """If time runs out the answer rests on fewer worlds, and says so."""
    key = _key(deal_id, sight)
    found: Odds | None = cache.get(key)
    if found is None:
        found = _work_out(sight, FULL_SECONDS)
        # The machine may only have been busy, so an answer cut short is not kept for long.
        cache.set(key, found, kept_seconds if _is_whole(found, FULL_SECONDS) else 60)
    elif kept_seconds > KEPT_SECONDS:
        cache.touch(key, kept_seconds)
    return found


def estimate_quickly(game: Game, sight: Sight) -> Odds | None:
    """For a request. None if it would take long, or the player has another under way."""
    key, busy = _key(game.deal_id, sight), f"estimating-for:{game.player_id}"
    found: Odds | None = cache.get(key)
    if found is not None:
        return found
    QUICK_ESTIMATES.spend(game.player_id)
    if not cache.add(busy, True, 5):
        return None
    try:
        found = _work_out(sight, QUICK_SECONDS)
    finally:
        cache.delete(busy)
    if not _is_whole(found, QUICK_SECONDS):
        return None
    cache.set(key, found, KEPT_SECONDS)
    return found


def is_known(deal_id: int, sight: Sight) -> bool:
    return cache.get(_key(deal_id, sight)) is not None


def _work_out(sight: Sight, seconds: float) -> Odds:
    nodes = NODES_A_WORLD if len(sight.unseen) > 1 else NODES_FOR_ONLY_WORLD
    return solving.odds(
        sight.position, seen=sight.seen, samples=SAMPLES, nodes=nodes, seconds=seconds
    )


def _is_whole(found: Odds, seconds: float) -> bool:
    return found.ms < 1000 * seconds


def _key(deal_id: int, sight: Sight) -> str:
    """It names the deal, or a quick answer for a typed-in position would confirm a guess."""
    return f"odds:{deal_id}:{hashlib.blake2b(str(sight).encode(), digest_size=12).hexdigest()}"
