"""How far a game had got at each moment. It names no card, so others may see it."""

from typing import NamedTuple

from games.frames import cached_for, replay
from games.models import Game
from games.rules import how_far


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
