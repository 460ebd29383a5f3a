"""The odds of a position, judged only by what its player has seen, and a move's mark by them."""

import hashlib
from dataclasses import dataclass, field
from enum import StrEnum
from statistics import fmean

from django.core.cache import cache

from config.base.rate_limits import RateLimit
from games import engine
from games.engine import Choice, Odds
from games.log import read_log
from games.models import Game
from games.rules import FOUNDATION, Card, Move, Position
from games.rules.actions import Trail, advance
from games.rules.position import Sight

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

SLIP_FROM = 0.05
BLUNDER_FROM = 0.15
# A difference of fewer standard errors than this may be the luck of the sample.
STANDARD_ERRORS = 2
FEWEST_WORLDS = 30

MEMORY_KEPT_SECONDS = 600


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
    return engine.odds(
        sight.position,
        seen=sight.seen,
        samples=SAMPLES,
        nodes=NODES_A_WORLD if len(sight.unseen) > 1 else NODES_FOR_ONLY_WORLD,
        nodes_in_all=NODES_IN_ALL,
        seconds=seconds,
    )


def _key(deal_id: int, sight: Sight) -> str:
    """Per deal, or a cache hit for a typed-in position would confirm a guess at hidden cards."""
    return f"estimate:{deal_id}:{hashlib.blake2b(str(sight).encode(), digest_size=12).hexdigest()}"


class Mark(StrEnum):
    BEST = "best"
    FINE = "fine"
    SLIP = "slip"
    BLUNDER = "blunder"


@dataclass(frozen=True)
class Judgement:
    played: Choice
    best: Choice
    given_up: float
    """0 unless it is beyond the sampling error."""
    at_stake: float
    """What a choice made at random would give up, on average. 0 if there was no real choice."""

    @property
    def mark(self) -> Mark:
        if self.given_up >= BLUNDER_FROM:
            return Mark.BLUNDER
        if self.given_up >= SLIP_FROM:
            return Mark.SLIP
        return Mark.FINE if self.given_up else Mark.BEST


def judge(odds: Odds, position: Position, move: Move) -> Judgement | None:
    """None for a shuffle, and where too few worlds were settled to tell."""
    if not odds.exact and odds.samples - odds.unsettled < FEWEST_WORLDS:
        return None
    direct = (choice for choice in odds.choices if len(choice.moves) == 1)
    effect = _effect(position, move)
    played = next((each for each in direct if _effect(position, each.moves[0]) == effect), None)
    if played is None:
        return None
    at_stake = fmean(_given_up(odds, choice) for choice in odds.choices)
    return Judgement(played, odds.choices[0], _given_up(odds, played), at_stake)


def _given_up(odds: Odds, choice: Choice) -> float:
    best = odds.choices[0]
    # Rounded, so that 30 worlds in 200 are 0.15 whichever two shares they lie between.
    difference = round(best.share - choice.share, 9)
    return difference if difference > STANDARD_ERRORS * odds.error(best, choice) else 0.0


def _effect(position: Position, move: Move) -> tuple[Card, int | None]:
    """One empty pile is as good as another."""
    is_empty = move.target != FOUNDATION and not position.piles[move.target]
    return move.card, None if is_empty else move.target


@dataclass
class _Memory:
    trail: Trail
    sight: Sight
    version: int = 0
    seen_before: list[frozenset[Card]] = field(default_factory=list)
    """For each move that undo can take back, what had been seen when it was made."""


def sight_now(game: Game) -> Sight:
    return _remember(game).sight if game.undos else Sight(game.trail.position)


def sight_before_move(game: Game, earlier: Trail) -> Sight:
    """What the player knew when they last made the next move of `earlier`."""
    if not game.undos:
        return Sight(earlier.position)
    return Sight(earlier.position, _remember(game).seen_before[earlier.depth])


def _remember(game: Game) -> _Memory:
    """The cards seen so far. It is cached, so each action of a long log is read once."""
    key = f"memory:{game.pk}"
    memory: _Memory | None = cache.get(key)
    if memory is None or memory.version > game.version:
        memory = _Memory(Trail(game.deal.start), Sight(game.deal.start))
    if memory.version == game.version:
        return memory
    for logged in read_log(game, memory.version):
        memory.trail = advance(memory.trail, logged.action)
        del memory.seen_before[memory.trail.depth :]
        memory.seen_before += [memory.sight.seen] * (memory.trail.depth - len(memory.seen_before))
        memory.sight = memory.sight.at(memory.trail.position)
    memory.version = game.version
    cache.set(key, memory, MEMORY_KEPT_SECONDS)
    return memory
