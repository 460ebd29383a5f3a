"""Replays a game's log as the positions that it went through, and as its progress over time."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple, TypeVar

from django.core.cache import cache
from django.db.models import QuerySet

from games.log import read_log
from games.models import Game
from games.rules import Card, Move, Position, how_far, makes_progress, play
from games.rules.actions import Action, Command, Trail, advance
from games.rules.moves import finishing_moves
from games.rules.position import Sight

MAX_FRAMES = 1000
# A shorter log is replayed about as fast as it is fetched.
CACHED_FROM_ACTIONS = 300
CACHE_SECONDS = 600

Result = TypeVar("Result")

GAMES_AT_ONCE = 100
ACTIONS_AT_ONCE = 10_000


@dataclass(frozen=True)
class Frame:
    position: Position
    action: Action | None = None
    """What led here. A redo, and each card of auto complete, is given as its move."""
    at_ms: int | None = None
    seen: frozenset[Card] = frozenset()
    """The face-down cards that the player had seen."""
    by_hand: bool = True

    @property
    def sight(self) -> Sight:
        return Sight(self.position, self.seen)


def game_frames(game: Game) -> list[Frame]:
    """The same as `replay`, from the cache if the log is long."""
    if game.version < CACHED_FROM_ACTIONS:
        return replay(game)
    return cached_for(game, "frames", replay)


def cached_for(game: Game, name: str, work_out: Callable[[Game], Result]) -> Result:
    """Cache a result for the game's current version, replacing that of an older one."""
    key = f"game {name}:{game.pk}"
    known: tuple[int, Result] | None = cache.get(key)
    if known is None or known[0] != game.version:
        known = game.version, work_out(game)
        cache.set(key, known, CACHE_SECONDS)
    return known[1]


def replay(game: Game) -> list[Frame]:
    """Every position of the game, or, if it is very long, the way it took without detours."""
    trail = Trail(game.deal.start)
    frames = [Frame(trail.position, at_ms=0)]
    for logged, at_ms, _ in read_log(game):
        for action in _spell_out(trail, logged):
            before, trail = trail, advance(trail, action)
            if trail.depth != before.depth:
                shown = before.next_move() if action is Command.REDO else action
                seen = frames[-1].sight.at(trail.position).seen
                by_hand = logged is not Command.FINISH
                frames.append(Frame(trail.position, shown, at_ms, seen, by_hand))
    for shorten in (_without_detours, _without_shuffles):
        if len(frames) > MAX_FRAMES:
            frames = shorten(frames)
    return frames


def line_frames(position: Position, line: Iterable[Move]) -> list[Frame]:
    frames = [Frame(position)]
    for move in line:
        position = play(position, move)
        frames.append(Frame(position, move))
    return frames


def _spell_out(trail: Trail, action: Action) -> Iterable[Action]:
    return finishing_moves(trail.position) if action is Command.FINISH else [action]


def _without_detours(frames: list[Frame]) -> list[Frame]:
    """Drop the frames between repeats of a position, but keep the cards seen in them."""
    kept: list[Frame] = []
    index_of: dict[Position, int] = {}
    for frame in frames:
        index = index_of.setdefault(frame.position, len(kept))
        if index == len(kept):
            kept.append(frame)
        elif frame.seen != kept[index].seen:
            kept[index] = replace(kept[index], seen=frame.seen)
        while len(kept) > index + 1:
            del index_of[kept.pop().position]
    return kept


def _without_shuffles(frames: list[Frame]) -> list[Frame]:
    """Keep the moves that made progress, each with the position that it was made in."""
    kept = frames[:1]
    for before, after in pairwise(frames):
        is_progress = isinstance(after.action, Move) and makes_progress(
            before.position, after.action
        )
        if is_progress or after is frames[-1]:
            kept += [after] if kept[-1] is before else [replace(before, action=None), after]
    return kept


class Point(NamedTuple):
    at_ms: int
    how_far: int


def progress_of(game: Game) -> list[Point]:
    """The start, and each change by the game's own clock. This replays the log, so limit it."""
    return cached_for(game, "progress", _measure)


def _measure(game: Game) -> list[Point]:
    frames = replay(game)
    points: list[Point] = []
    for frame in frames:
        figure = how_far(frames[0].position, frame.position)
        if not points or figure != points[-1].how_far:
            points.append(Point(frame.at_ms or 0, figure))
    return points


def in_batches(games: QuerySet[Game]) -> Iterator[list[Game]]:
    """Oldest first, in batches whose logs are small enough to handle together."""
    rest = games = games.order_by("started_at", "pk")
    while page := list(rest[:GAMES_AT_ONCE]):
        last = page[-1]
        rest = games.filter(started_at__gte=last.started_at)
        rest = rest.exclude(started_at=last.started_at, pk__lte=last.pk)
        batch: list[Game] = []
        for game in page:
            batch.append(game)
            if game is last or sum(each.version for each in batch) >= ACTIONS_AT_ONCE:
                yield batch
                batch = []
