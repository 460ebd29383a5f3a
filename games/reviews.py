"""Looks back over a finished game: where it could still be won, and where that ended."""

import time
from collections.abc import Callable
from itertools import pairwise
from typing import TypedDict
from uuid import UUID

from config.base.errors import Refusal
from config.base.jobs.queueing import enqueue
from games import solving
from games.frames import Frame, game_frames, line_frames
from games.models import Deal, Game, Review, Verdict
from games.rules import Move, Position, makes_progress

SECONDS_PER_POSITION = 1.0
# Once a review has had this long, the rest of its positions get a glance each.
FULL_EFFORT_SECONDS = 30
GLANCE_SECONDS = 0.02
PROGRESS_INTERVAL_SECONDS = 0.2


class FrameFinding(TypedDict):
    verdict: str
    better: str | None


def require_over(game: Game) -> None:
    if not game.is_over:
        raise Refusal("game_in_play", "A game can be reviewed once it is won or resigned.", 409)


def request_review(game: Game) -> Review | None:
    """The review so far; None while the deal is secret."""
    if game.deal.is_secret():
        return None
    review, created = Review.objects.get_or_create(game=game)
    if created:
        enqueue("games.tasks.review_game", str(game.pk))
    return review


def turning_point(findings: list[FrameFinding]) -> int | None:
    """The frame that threw the win away: for good, or else for the last time."""
    mistakes = [index for index, finding in enumerate(findings) if finding["better"]]
    return mistakes[-1] if mistakes else None


def compute_review(game_id: UUID) -> None:
    waiting = Review.objects.filter(game_id=game_id, findings__isnull=True)
    if review := waiting.select_related("game__deal").first():
        frames = game_frames(review.game)
        findings = _examine(review.game.deal, frames, lambda done: waiting.update(frames_done=done))
        waiting.update(findings=findings, frames_done=len(frames))


def solution_from(game: Game, frame_index: int) -> list[Frame]:
    if game.deal.is_secret():
        raise Refusal("board_open", "The solution is secret until this board closes.", 403)
    frames = game_frames(game)
    if frame_index >= len(frames):
        raise Refusal("invalid_request", f"frame: This game has frames 0 to {len(frames) - 1}.")
    position = frames[frame_index].position
    verdict, line = _solve(game.deal, position, SECONDS_PER_POSITION)
    if verdict == Verdict.LOST:
        raise Refusal("no_solution", "This position cannot be won.", 409)
    if verdict == Verdict.UNKNOWN:
        raise Refusal("no_solution", "The solver cannot tell how to win from here.", 409)
    return line_frames(position, line)


def _examine(
    deal: Deal, frames: list[Frame], report: Callable[[int], object]
) -> list[FrameFinding]:
    verdicts = _verdicts(deal, frames, report)
    findings = [FrameFinding(verdict=verdicts[frame.position], better=None) for frame in frames]
    for index in range(1, len(frames)):
        before, after = frames[index - 1].position, frames[index].position
        if (verdicts[before], verdicts[after]) == (Verdict.WINNABLE, Verdict.LOST):
            findings[index]["better"] = _better_move(deal, before, frames, verdicts)
    return findings


def _verdicts(
    deal: Deal, frames: list[Frame], report: Callable[[int], object]
) -> dict[Position, Verdict]:
    verdicts: dict[Position, Verdict] = {}
    started = reported = time.monotonic()
    if frames[-1].position.is_won:
        verdicts[frames[-1].position] = Verdict.WINNABLE
        _spread_wins_backwards(frames, verdicts)
    for index, frame in enumerate(frames):
        now = time.monotonic()
        if now - reported > PROGRESS_INTERVAL_SECONDS:
            reported = now
            report(index)
        if frame.position in verdicts:
            continue
        before = frames[index - 1].position
        if isinstance(frame.action, Move) and (
            verdicts[before] == Verdict.LOST or not makes_progress(before, frame.action)
        ):
            verdicts[frame.position] = verdicts[before]
        else:
            has_time = now - started < FULL_EFFORT_SECONDS
            seconds = SECONDS_PER_POSITION if has_time else GLANCE_SECONDS
            verdicts[frame.position] = _solve(deal, frame.position, seconds)[0]
    _spread_wins_backwards(frames, verdicts)
    return verdicts


def _spread_wins_backwards(frames: list[Frame], verdicts: dict[Position, Verdict]) -> None:
    """A position from which a move was made to a winnable one is winnable."""
    for index in reversed(range(1, len(frames))):
        frame = frames[index]
        if isinstance(frame.action, Move) and verdicts.get(frame.position) == Verdict.WINNABLE:
            verdicts[frames[index - 1].position] = Verdict.WINNABLE


def _better_move(
    deal: Deal, position: Position, frames: list[Frame], verdicts: dict[Position, Verdict]
) -> str | None:
    """The solver's move, or else one with which the player kept the win on another visit."""
    if line := _solve(deal, position, SECONDS_PER_POSITION)[1]:
        return str(line[0])
    for before, after in pairwise(frames):
        kept_win = verdicts[after.position] == Verdict.WINNABLE
        if before.position == position and isinstance(after.action, Move) and kept_win:
            return str(after.action)
    return None


def _solve(deal: Deal, position: Position, seconds: float) -> tuple[Verdict, tuple[Move, ...]]:
    if deal.line and position == deal.start:
        return Verdict.WINNABLE, tuple(deal.moves)
    finding = solving.solve(position, seconds)
    return finding.verdict, finding.line
