"""Checks a caller's budgets. None means no limit."""

import math

MOST_NODES = 2**62


def check_seconds(seconds: float | None) -> float:
    """The time allowed. Raises ValueError if it is negative or not a number."""
    if seconds is not None and not seconds >= 0:
        raise ValueError(f"The time budget must be 0 or more, not {seconds!r}.")
    return math.inf if seconds is None else seconds


def check_nodes(nodes: int | None) -> int:
    """The nodes allowed. Raises ValueError if they are negative."""
    if nodes is not None and nodes < 0:
        raise ValueError(f"The node budget must be 0 or more, not {nodes!r}.")
    return MOST_NODES if nodes is None else min(nodes, MOST_NODES)
