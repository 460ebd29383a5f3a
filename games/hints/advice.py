"""Works out the hint for a game's position, within a budget."""

import math
import time
from dataclasses import dataclass

from games import solving
from games.hints import knowledge
from games.hints.reasons import describe, most_promising_move
from games.models import Deal, Game, Hint, Verdict
from games.odds.estimates import estimate_at_length, estimate_quickly
from games.odds.marks import Mark, judge
from games.odds.memory import sight_before_move
from games.rules import Move, Position, makes_progress, parse_move
from games.rules.trail import Trail


@dataclass(frozen=True)
class Effort:
    seconds_each: float
    seconds_in_all: float
    must_answer: bool = False
    """Answer "unknown" rather than leave an unsettled position to a larger effort."""
    is_last_word: bool = False
    """Store "unknown" too, so that nobody searches the position again."""
    longest_trail: float = math.inf
    """Walking back through more moves than this is left to a larger effort."""


@dataclass(frozen=True)
class Advice:
    verdict: Verdict
    move: Move | None = None
    reason: str | None = None
    undo: int | None = None
    deal_lost: bool = False
    bad_luck: bool = False


class _UnsettledError(Exception):
    pass


def advise(game: Game, effort: Effort) -> Advice | None:
    """None if the effort was not enough."""
    trail = game.trail
    verdicts = _Verdicts(game.deal, effort)
    try:
        if game.stuck or game.circling:
            return _rescue(game, verdicts)
        hint = verdicts.hint_for(trail.position)
        if hint.verdict == Verdict.LOST:
            return _rescue(game, verdicts)
    except _UnsettledError:
        return None
    move = parse_move(hint.move) if hint.move else most_promising_move(trail.position)
    return Advice(Verdict(hint.verdict), move, describe(trail.position, move) if move else None)


def _rescue(game: Game, verdicts: "_Verdicts") -> Advice:
    """Find the last position that could be won.

    A move that can be taken back changes no verdict, so only the positions just before progress
    are candidates. Once lost, a game stays lost, so they can be bisected.
    """
    lost = game.trail
    if lost.depth > verdicts.effort.longest_trail:
        raise _UnsettledError
    candidates = [
        trail for trail in lost.earlier() if makes_progress(trail.position, trail.next_move())
    ]
    low, high = 0, len(candidates)
    all_proved_lost = True
    while low < high:
        middle = (low + high) // 2
        verdict = verdicts.hint_for(candidates[middle].position).verdict
        if verdict == Verdict.WINNABLE:
            high = middle
        else:
            low = middle + 1
            all_proved_lost = verdict == Verdict.LOST
    if low == len(candidates):
        return Advice(Verdict.LOST, deal_lost=all_proved_lost)
    bad_luck = _was_best_choice(game, candidates[low], verdicts.effort)
    return Advice(Verdict.LOST, undo=lost.depth - candidates[low].depth, bad_luck=bad_luck)


def _was_best_choice(game: Game, before: Trail, effort: Effort) -> bool:
    sight = sight_before_move(game, before)
    odds = estimate_at_length(game, sight) if effort.must_answer else estimate_quickly(game, sight)
    if odds is None:
        raise _UnsettledError
    judged = judge(odds, before.position, before.next_move())
    return judged is not None and judged.mark is Mark.BEST


class _Verdicts:
    """Gives verdicts on a deal's positions: from the store, or else from a search."""

    def __init__(self, deal: Deal, effort: Effort) -> None:
        self.deal = deal
        self.effort = effort
        self.seconds_left = effort.seconds_in_all

    def hint_for(self, position: Position) -> Hint:
        if hint := knowledge.recall(self.deal, position):
            return hint
        if self.seconds_left > 0:
            self._search(position)
        # Read back, since a shorter line may have been stored meanwhile.
        if hint := knowledge.recall(self.deal, position):
            return hint
        if self.effort.must_answer:
            return Hint(verdict=Verdict.UNKNOWN)
        raise _UnsettledError

    def _search(self, position: Position) -> None:
        started = time.monotonic()
        seconds = min(self.effort.seconds_each, self.seconds_left)
        finding = solving.solve(position, seconds)
        self.seconds_left -= time.monotonic() - started
        had_last_word = self.effort.is_last_word and seconds == self.effort.seconds_each
        if finding.verdict != Verdict.UNKNOWN or had_last_word:
            knowledge.remember(self.deal, position, finding.verdict, finding.line)
