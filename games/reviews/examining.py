"""Gives each frame of a game its findings, one at a time, so that the work can stop and resume.

The findings depend on the game alone: not on the clock, the cache, or where the work stopped.
"""

from itertools import pairwise
from typing import NotRequired, TypedDict

from games import solving
from games.frames import Frame
from games.models import Deal, Verdict
from games.reviews.coaching import Coach, Weighing, keeps_odds
from games.rules import Move, Position, makes_progress

NODES_PER_POSITION = 80_000
# Once a review has used this many, the rest of its positions get a glance and no odds.
FULL_EFFORT_NODES = 20_000_000
GLANCE_NODES = 5000


class FrameFinding(TypedDict):
    verdict: str
    better: str | None
    # The first release's reviews have neither of these.
    odds: NotRequired[float | None]
    choice: NotRequired[Weighing | None]


def winning_line(deal: Deal, position: Position, nodes: int) -> solving.Finding:
    if deal.line and position == deal.start:
        return solving.Finding(Verdict.WINNABLE, tuple(deal.moves), nodes=0, ms=0)
    return solving.solve(position, nodes=nodes)


class Examination:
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
        nodes = NODES_PER_POSITION if in_full else GLANCE_NODES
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
        """Settles, from the player's own play, what the solver could not."""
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

    def _solve(self, position: Position, nodes: int) -> solving.Finding:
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
