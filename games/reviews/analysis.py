"""Gives each frame of a game its verdict, odds and mark, and the game its skill and luck."""

from collections import Counter
from itertools import pairwise
from math import ceil
from typing import NotRequired, TypedDict

from games import engine
from games.engine import Odds
from games.frames import Frame
from games.help.odds import estimate, judge
from games.models import Deal, Verdict
from games.rules import FOUNDATION, Move, Position, makes_progress
from games.rules.position import Sight

# Of a game with more moves that made progress, every second or third or so is weighed.
MOST_WEIGHED = 120

NODES_PER_POSITION = 80_000
# Once a review has used this many, the rest of its positions get a short search and no odds.
FULL_EFFORT_NODES = 20_000_000
SHORT_SEARCH_NODES = 5000


class Weighing(TypedDict):
    mark: str
    odds: float
    best_odds: float
    best: list[str]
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
    """Estimates the odds of a game's frames, and weighs its moves."""

    def __init__(self, deal_id: int, frames: list[Frame]) -> None:
        self.deal_id = deal_id
        self.frames = frames
        # Each frame's estimate counts once, even if it came from the cache.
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
        share = (odds.plain or odds).share
        return None if share is None else round(share, 5)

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


class FrameFinding(TypedDict):
    verdict: str
    better: str | None
    # The first release's reviews have neither of these.
    odds: NotRequired[float | None]
    choice: NotRequired[Weighing | None]


def winning_line(deal: Deal, position: Position, nodes: int) -> engine.Finding:
    if deal.line and position == deal.start:
        return engine.Finding(Verdict.WINNABLE, tuple(deal.moves), nodes=0, ms=0)
    return engine.solve(position, nodes=nodes)


class Examination:
    """Gives each frame its findings, one at a time, so that the work can stop and resume.

    The findings depend on the game alone: not on the clock, the cache, or where the work stopped.
    """

    def __init__(
        self, deal: Deal, frames: list[Frame], draft: list[FrameFinding], nodes_spent: int = 0
    ) -> None:
        """`draft` holds the findings of the first frames, which earlier turns spent nodes on."""
        self.deal = deal
        self.frames = frames
        self.draft = draft
        self.coach = Coach(deal.pk, frames)
        self.search_nodes = nodes_spent
        self.verdicts: dict[Position, str] = {}
        if frames[-1].position.is_won:
            self.verdicts[frames[-1].position] = Verdict.WINNABLE
            self._spread_wins_backwards()
        for frame, finding in zip(frames, draft, strict=False):
            self.verdicts.setdefault(frame.position, finding["verdict"])

    @property
    def is_done(self) -> bool:
        return len(self.draft) == len(self.frames)

    @property
    def nodes_spent(self) -> int:
        return self.search_nodes + self.coach.nodes

    @property
    def is_sampled(self) -> bool:
        """Whether some of the moves so far went unweighed."""
        return self.coach.is_sampled or any("choice" not in finding for finding in self.draft)

    def examine_next(self) -> None:
        in_full = self.nodes_spent < FULL_EFFORT_NODES
        nodes = NODES_PER_POSITION if in_full else SHORT_SEARCH_NODES
        index = len(self.draft)
        frame, before = self.frames[index], self.frames[max(0, index - 1)].position
        if frame.position not in self.verdicts:
            self.verdicts[frame.position] = self._judge(before, frame, nodes)
        line = self._solve(before, nodes).line if self._loses(before, frame) else ()
        better = str(line[0]) if line else None
        finding = FrameFinding(verdict=self.verdicts[frame.position], better=better)
        if in_full:
            finding["choice"] = self.coach.weigh_move(index, self._loses(before, frame))
            finding["odds"] = self.coach.odds_at(index)
        self.draft.append(finding)

    def conclude(self) -> list[FrameFinding]:
        """The final findings. The player's own moves settle verdicts that the solver could not."""
        self._spread_wins_backwards()
        kept_win = {
            before.position: str(after.action)
            for before, after in pairwise(self.frames)
            if isinstance(after.action, Move) and self.verdicts[after.position] == Verdict.WINNABLE
        }
        for index, (frame, finding) in enumerate(zip(self.frames, self.draft, strict=True)):
            finding["verdict"] = self.verdicts[frame.position]
            before = self.frames[max(0, index - 1)].position
            if self._loses(before, frame):
                finding["better"] = finding["better"] or kept_win.get(before)
        for index in reversed(range(1, len(self.frames))):
            if keeps_odds(self.frames, index) and self.draft[index - 1].get("odds") is None:
                self.draft[index - 1]["odds"] = self.draft[index].get("odds")
        return self.draft

    def _judge(self, before: Position, frame: Frame, nodes: int) -> str:
        if isinstance(frame.action, Move) and (
            self.verdicts[before] == Verdict.LOST or not makes_progress(before, frame.action)
        ):
            return self.verdicts[before]
        return self._solve(frame.position, nodes).verdict

    def _solve(self, position: Position, nodes: int) -> engine.Finding:
        finding = winning_line(self.deal, position, nodes)
        self.search_nodes += finding.nodes
        return finding

    def _loses(self, before: Position, frame: Frame) -> bool:
        verdicts = self.verdicts[before], self.verdicts[frame.position]
        return verdicts == (Verdict.WINNABLE, Verdict.LOST)

    def _spread_wins_backwards(self) -> None:
        """A position from which a move was made to a winnable one is winnable."""
        for before, after in reversed(list(pairwise(self.frames))):
            kept_win = self.verdicts.get(after.position) == Verdict.WINNABLE
            if kept_win and isinstance(after.action, Move):
                self.verdicts[before.position] = Verdict.WINNABLE


class Scores(TypedDict):
    skill: int | None
    luck: int | None
    marks: dict[str, int]
    raised: float
    lowered: float
    sampled: bool


def score(frames: list[Frame], findings: list[FrameFinding], sampled: bool) -> Scores:
    """Skill is 100 for the best choice every time, and 50 for no better than choosing at random.

    Luck is 50 if the cards that turned up raised the odds as much as they lowered them. A game
    built by suit has none: its odds start so low that every win would count as lucky.
    """
    has_luck = not frames[0].position.variant.by_suit
    choices = {}
    surprises = []
    for before, frame, finding in zip(frames, frames[1:], findings[1:], strict=False):
        if not (weighing := finding.get("choice")):
            continue
        if is_real_choice(finding):
            # A choice made again, with nothing learned in between, counts once.
            choices[before.sight, frame.action] = weighing
        odds = finding.get("odds")
        if has_luck and odds is not None and len(before.sight.unseen - frame.sight.unseen) == 1:
            surprises.append(odds - weighing["odds"])

    given_up = sum(choice["given_up"] for choice in choices.values())
    at_stake = sum(choice["at_stake"] for choice in choices.values())
    raised = sum(change for change in surprises if change > 0)
    lowered = -sum(change for change in surprises if change < 0)
    # Small swings alone make for neither great luck nor terrible luck.
    luck = 50 + 50 * (raised - lowered) / max(raised + lowered, 1)
    return Scores(
        skill=round(100 * at_stake / (at_stake + given_up)) if at_stake else None,
        luck=round(luck) if surprises else None,
        marks=Counter(choice["mark"] for choice in choices.values()),
        raised=round(raised, 5),
        lowered=round(lowered, 5),
        sampled=sampled,
    )


def is_real_choice(finding: FrameFinding) -> bool:
    """Some choice was clearly worse than another, or this one lost the win."""
    weighing = finding.get("choice")
    return weighing is not None and bool(weighing["at_stake"] or finding["better"])
