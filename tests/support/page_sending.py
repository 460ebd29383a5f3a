"""The page's way of sending, for the crowd. Tests hold it and the page to one recording."""

import json
from pathlib import Path

from games.rules import Position
from games.rules.actions import Trail, advance, parse_action

# Written by tests/frontend/components/recording.test.ts, from the page itself.
RECORDING = json.loads((Path(__file__).parents[1] / "data/page-requests.json").read_text())
WAIT_SECONDS = 4.5


class SendQueue:
    """One game's unsent moves and undos, as in frontend/src/game/queue.ts, far from a deadline."""

    def __init__(self, position: Position) -> None:
        self.trail = Trail(position)
        self.fewest_face_down = position.face_down
        self.waiting: list[tuple[str, float]] = []
        """Each action, and when it was taken."""
        self.due = float("inf")

    def push(self, action: str, at: float) -> None:
        self.trail = advance(self.trail, parse_action(action))
        fewest = tuple(map(min, self.fewest_face_down, self.trail.position.face_down))
        is_urgent = fewest != self.fewest_face_down or self.trail.position.is_won
        self.fewest_face_down = fewest
        self.waiting.append((action, at))
        self.due = min(self.due, at if is_urgent else at + WAIT_SECONDS)

    def pop(self) -> list[tuple[str, float]]:
        """The actions of the next request."""
        actions, self.waiting, self.due = self.waiting, [], float("inf")
        return actions
