"""What the player of a game in play has seen, read from its log."""

from dataclasses import dataclass, field

from django.core.cache import cache

from games.models import Game
from games.rules import Card
from games.rules.actions import advance, parse_action
from games.rules.sight import Sight
from games.rules.trail import Trail

KEPT_SECONDS = 600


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
    """Goes on from where the last call stopped, so that a long log is read once."""
    key = f"memory:{game.pk}"
    memory: _Memory | None = cache.get(key)
    if memory is None or memory.version > game.version:
        memory = _Memory(Trail(game.deal.start), Sight(game.deal.start))
    if memory.version == game.version:
        return memory
    unread = game.log.filter(number__gte=memory.version, number__lt=game.version)
    for text in unread.values_list("text", flat=True):
        memory.trail = advance(memory.trail, parse_action(text))
        del memory.seen_before[memory.trail.depth :]
        memory.seen_before += [memory.sight.seen] * (memory.trail.depth - len(memory.seen_before))
        memory.sight = memory.sight.at(memory.trail.position)
    memory.version = game.version
    cache.set(key, memory, KEPT_SECONDS)
    return memory
