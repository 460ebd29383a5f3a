"""Gives the frames of a game their odds, and its choices their marks."""

from math import ceil
from typing import TypedDict

from games.frames import Frame
from games.odds.estimates import estimate
from games.odds.marks import Mark, judge
from games.reviews.explaining import explain
from games.rules import FOUNDATION, Move, Position, makes_progress
from games.rules.sight import Sight
from games.solving import Odds

# Of a game with more moves that made progress, every second or third or so is weighed.
MOST_WEIGHED = 120


class Weighing(TypedDict):
    mark: str
    odds: float
    best_odds: float
    best: list[str]
    why: str | None
    given_up: float
    at_stake: float


def weigh(odds: Odds, sight: Sight, move: Move) -> Weighing | None:
    judged = judge(odds, sight.position, move)
    if judged is None:
        return None
    return Weighing(
        mark=judged.mark.value,
        odds=round(judged.played.share, 5),
        best_odds=round(judged.best.share, 5),
        best=[str(each) for each in judged.best.moves],
        why=None if judged.mark is Mark.BEST else explain(sight, judged.best.moves, move),
        given_up=round(judged.given_up, 5),
        at_stake=round(judged.at_stake, 5),
    )


def keeps_odds(frames: list[Frame], index: int) -> bool:
    """Whether this frame was reached in a way that cannot have changed the odds."""
    before, frame = frames[index - 1], frames[index]
    if isinstance(frame.action, Move):
        is_safe = _is_safely_home(before.position, frame.action, frame.position)
        return is_safe or not makes_progress(before.position, frame.action)
    return frame.action is None and frame.seen == before.seen


def _is_safely_home(before: Position, move: Move, after: Position) -> bool:
    """Nothing that could build on the card is left, and no card turned up."""
    is_needed = any(map(after.holds, after.variant.children[move.card]))
    return move.target == FOUNDATION and not is_needed and after.face_down == before.face_down


class Coach:
    def __init__(self, deal_id: int, frames: list[Frame]) -> None:
        self.deal_id = deal_id
        self.frames = frames
        # Of each frame's estimate, once, even if it came from the cache.
        self.nodes = 0
        moves = [
            index
            for index, frame in enumerate(frames)
            if isinstance(frame.action, Move) and frame.by_hand and not keeps_odds(frames, index)
        ]
        self.weighed = set(moves[:: ceil(len(moves) / MOST_WEIGHED) or 1])
        self.is_sampled = len(self.weighed) < len(moves)
        # The odds after one move are mostly those before the next, and are estimated only there.
        ends = (0, *self.weighed, len(frames) - 1)
        self.charted = {index - 1 for index in self.weighed} | set(map(self._last_alike, ends))

    def odds_at(self, index: int) -> float | None:
        frame = self.frames[index]
        if frame.position.is_won or not frame.by_hand:
            return 1.0
        if index not in self.charted:
            return None
        odds = estimate(self.deal_id, frame.sight)
        self.nodes += odds.nodes
        return None if odds.share is None else round(odds.share, 5)

    def weigh_move(self, index: int, lost_the_win: bool) -> Weighing | None:
        """A move that lost the win is weighed even if the sample leaves it out."""
        move = self.frames[index].action
        if not isinstance(move, Move) or not (lost_the_win or index in self.weighed):
            return None
        sight = self.frames[index - 1].sight
        odds = estimate(self.deal_id, sight)
        if index - 1 not in self.charted:
            self.nodes += odds.nodes
        return weigh(odds, sight, move)

    def _last_alike(self, index: int) -> int:
        while index + 1 < len(self.frames) and keeps_odds(self.frames, index + 1):
            index += 1
        return index
