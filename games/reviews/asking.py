"""What a player can ask of their finished game."""

from typing import Any

from django.db import transaction
from django.dispatch import receiver
from django.utils import timezone

from accounts.locks import lock_player
from config.base.errors import Refusal
from config.base.jobs.queueing import enqueue, hurry
from games.frames import Frame, game_frames, line_frames
from games.models import SKILL_FROM_MOVES, Deal, Game, Review, Verdict
from games.reviews.examining import NODES_PER_POSITION, FrameFinding, winning_line
from games.signals import game_ended

TASK = "games.tasks.review_games"


def require_over(game: Game) -> None:
    if not game.is_over:
        raise Refusal("game_in_play", "A game can be reviewed once it is won or resigned.", 409)


def is_withheld(game: Game) -> bool:
    """A secret deal is no secret to its winner, who has seen every card."""
    return game.deal.is_secret() and game.status != Game.Status.WON


@receiver(game_ended)
def ask_for_skill(game: Game, **_: Any) -> None:
    """Profiles and leagues show the skill of games whose review nobody opens."""
    is_counted = not game.assisted and game.deal.source != Deal.Source.CUSTOM
    if is_counted and game.moves >= SKILL_FROM_MOVES:
        Review.objects.create(game=game, waiting=Review.Waiting.FOR_SCORES)
        enqueue(TASK)


def request_review(game: Game, need: Review.Waiting) -> Review | None:
    """The review so far; None while it is withheld."""
    if is_withheld(game):
        return None
    review = Review.objects.filter(game=game).first()
    if review is None:
        with transaction.atomic():
            lock_player(game.player_id)
            review = Review.objects.get_or_create(game=game, defaults={"waiting": need})[0]
            enqueue(TASK)
    elif review.scores is None and review.waiting < need:
        unscored = Review.objects.filter(game=game, scores__isnull=True)
        unscored.update(waiting=need, requested_at=timezone.now())
        enqueue(TASK)
    if need == Review.Waiting.OPENED:
        if review.opened_at is None:
            Review.objects.filter(game=game, opened_at=None).update(opened_at=timezone.now())
        if review.scores is None:
            hurry(TASK)
    return review


def turning_point(findings: list[FrameFinding]) -> int | None:
    """The frame that threw the win away: for good, or else for the last time."""
    mistakes = [index for index, finding in enumerate(findings) if finding["better"]]
    return mistakes[-1] if mistakes else None


def frames_from(game: Game, frame_index: int) -> list[Frame]:
    """The rest of the game, for a player who may ask the solver about it."""
    if is_withheld(game):
        raise Refusal("board_open", "The solution is secret until this board closes.", 403)
    frames = game_frames(game)
    if frame_index >= len(frames):
        raise Refusal("invalid_request", f"frame: This game has frames 0 to {len(frames) - 1}.")
    # What the solver says of a game counts, for later games on its deal, as having seen its review.
    request_review(game, Review.Waiting.OPENED)
    return frames[frame_index:]


def solution_from(game: Game, frame_index: int) -> list[Frame]:
    position = frames_from(game, frame_index)[0].position
    finding = winning_line(game.deal, position, NODES_PER_POSITION)
    if finding.verdict == Verdict.LOST:
        raise Refusal("no_solution", "This position cannot be won.", 409)
    if finding.verdict == Verdict.UNKNOWN:
        raise Refusal("no_solution", "The solver cannot tell how to win from here.", 409)
    return line_frames(position, finding.line)
