"""Works out the hint for a position, and says what its move achieves."""

import math
import time
from dataclasses import dataclass

from django.utils.translation import gettext

from games import engine
from games.help import known
from games.help.odds import Mark, estimate_at_length, estimate_quickly, judge, sight_before_move
from games.models import Deal, Game, Hint, Verdict, card_sign
from games.rules import FOUNDATION, Move, Position, legal_moves, makes_progress, parse_move, play
from games.rules.actions import Trail
from games.rules.cards import is_king
from games.rules.moves import can_go_home, locate, way_forward


@dataclass(frozen=True)
class Effort:
    seconds_each: float
    seconds_in_all: float
    must_answer: bool = False
    """Answer "unknown" rather than leave an unsettled position to a larger effort."""
    stores_unknown: bool = False
    """Store "unknown" too, so that nobody searches the position again."""
    longest_trail: float = math.inf
    """Walking back through more moves than this is left to a larger effort."""


@dataclass(frozen=True)
class Advice:
    verdict: Verdict
    move: Move | None = None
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
    return Advice(Verdict(hint.verdict), move)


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
        if hint := known.recall(self.deal, position):
            return hint
        if self.seconds_left > 0:
            self._search(position)
        # Read back, since a shorter line may have been stored meanwhile.
        if hint := known.recall(self.deal, position):
            return hint
        if self.effort.must_answer:
            return Hint(verdict=Verdict.UNKNOWN)
        raise _UnsettledError

    def _search(self, position: Position) -> None:
        started = time.monotonic()
        seconds = min(self.effort.seconds_each, self.seconds_left)
        finding = engine.solve(position, seconds)
        self.seconds_left -= time.monotonic() - started
        had_full_time = seconds == self.effort.seconds_each
        if finding.verdict != Verdict.UNKNOWN or (self.effort.stores_unknown and had_full_time):
            known.remember(self.deal, position, finding.verdict, finding.line)


def describe(position: Position, move: Move) -> str:
    after = play(position, move)
    source, height = locate(position, move.card)
    if after.is_won:
        return gettext("Wins the game.")
    if after.face_down != position.face_down:
        return gettext("Turns up a hidden card.")
    if move.target == FOUNDATION:
        return gettext("Sends the %(card)s home.") % {"card": card_sign(move.card)}
    if after.is_full_run(after.piles[move.target]):
        return gettext("Completes a run from King to Ace.")
    if height == 0:
        return gettext("Empties a pile.")
    uncovered = after.piles[source][-1]
    if can_go_home(after, uncovered):
        return gettext("Frees the %(card)s to go home.") % {"card": card_sign(uncovered)}
    for follow_up in legal_moves(after):
        if follow_up.target == source and makes_progress(after, follow_up):
            return gettext("Uncovers the %(card)s for the %(follower)s.") % {
                "card": card_sign(uncovered),
                "follower": card_sign(follow_up.card),
            }
    if is_king(move.card) and not position.piles[move.target]:
        return gettext("Gives the %(card)s a pile of its own.") % {"card": card_sign(move.card)}
    return gettext("Uncovers the %(card)s.") % {"card": card_sign(uncovered)}


def most_promising_move(position: Position) -> Move | None:
    """A guess, for when the solver cannot tell. It heads for progress, so hints never loop."""
    progress = [move for move in legal_moves(position) if makes_progress(position, move)]
    if progress:
        return max(progress, key=lambda move: _promise(position, move))
    way = way_forward(position)
    return way if isinstance(way, Move) else next(legal_moves(position), None)


def _promise(position: Position, move: Move) -> tuple[int, bool]:
    """Dig in the deepest pile first; failing that, send a card home."""
    source, height = locate(position, move.card)
    hidden = position.face_down[source]
    return hidden if height == hidden else 0, move.target == FOUNDATION
