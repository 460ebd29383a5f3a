"""How far a racer had got at each moment: a list of [ms, how far], oldest first."""

Progress = list[list[int]]

MAX_POINTS = 300


def extended(progress: Progress, ms: int, how_far: int) -> Progress:
    """A long one loses every other point, but never its furthest or its last."""
    if how_far == latest(progress):
        return progress
    if len(progress) >= MAX_POINTS:
        best = _best(progress)
        progress = [point for index, point in enumerate(progress) if index % 2 or point is best]
    return [*progress, [ms, how_far]]


def until(progress: Progress, ms: int) -> Progress:
    return [point for point in progress if point[0] <= ms]


def latest(progress: Progress) -> int:
    return progress[-1][1] if progress else 0


def furthest(progress: Progress) -> int:
    return _best(progress)[1]


def standing(progress: Progress) -> tuple[int, int]:
    """Sorts the furthest first, and of equals the one who got there sooner."""
    ms, how_far = _best(progress)
    return -how_far, ms


def _best(progress: Progress) -> list[int]:
    return max(progress, key=lambda point: point[1], default=[0, 0])
