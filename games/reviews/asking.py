"""What a player can ask of their finished game."""

from django.db import transaction

from accounts.locks import lock_player
from config.base.errors import Refusal
from config.base.jobs.queueing import enqueue
from games.frames import Frame, game_frames, line_frames
from games.models import Game, Review, Verdict
from games.reviews.examining import SECONDS_PER_POSITION, FrameFinding, winning_line


def require_over(game: Game) -> None:
    if not game.is_over:
        raise Refusal("game_in_play", "A game can be reviewed once it is won or resigned.", 409)


def request_review(game: Game) -> Review | None:
    """The review so far; None while the deal is secret."""
    if game.deal.is_secret():
        return None
    if review := Review.objects.filter(game=game).first():
        return review
    with transaction.atomic():
        lock_player(game.player_id)
        enqueue("games.tasks.review_games")
        return Review.objects.get_or_create(game=game)[0]


def turning_point(findings: list[FrameFinding]) -> int | None:
    """The frame that threw the win away: for good, or else for the last time."""
    mistakes = [index for index, finding in enumerate(findings) if finding["better"]]
    return mistakes[-1] if mistakes else None


def solution_from(game: Game, frame_index: int) -> list[Frame]:
    if game.deal.is_secret():
        raise Refusal("board_open", "The solution is secret until this board closes.", 403)
    frames = game_frames(game)
    if frame_index >= len(frames):
        raise Refusal("invalid_request", f"frame: This game has frames 0 to {len(frames) - 1}.")
    position = frames[frame_index].position
    verdict, line = winning_line(game.deal, position, SECONDS_PER_POSITION)
    if verdict == Verdict.LOST:
        raise Refusal("no_solution", "This position cannot be won.", 409)
    if verdict == Verdict.UNKNOWN:
        raise Refusal("no_solution", "The solver cannot tell how to win from here.", 409)
    return line_frames(position, line)
