"""Makes a player's own blunders into puzzles for them alone."""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.dispatch import receiver
from django.utils import timezone

from accounts.models import Player
from accounts.players import lock_player
from games.frames import Frame
from games.help.odds import Mark
from games.models import Game
from games.puzzles.choices import effect_of, gaps, stored_choices
from games.puzzles.mining import FAR, measure
from games.puzzles.models import PUZZLE_VARIANTS, UNMEASURED, Puzzle
from games.reviews.analysis import FrameFinding
from games.rules import parse_move
from games.signals import game_reviewed

RETURNS_AFTER = timedelta(days=3)
MOST_FROM_A_GAME = 2
# For each player and variant, so that old blunders never crowd out the rated puzzles for long.
MOST_WAITING = 20


@receiver(game_reviewed)
def keep_blunders(game: Game, frames: list[Frame], findings: list[FrameFinding], **_: Any) -> None:
    blunders = [
        (weighing["given_up"], str(before.position), str(frame.action))
        for before, frame, finding in zip(frames, frames[1:], findings[1:], strict=False)
        if (weighing := finding.get("choice")) and weighing["mark"] == Mark.BLUNDER
    ]
    if not blunders or game.variant not in PUZZLE_VARIANTS:
        return
    worst = sorted(set(blunders), reverse=True)[:MOST_FROM_A_GAME]
    with transaction.atomic():
        try:
            player = lock_player(game.player_id)
        except Player.DoesNotExist:
            return
        # A guest may have signed up during the review.
        if not player.games.filter(pk=game.pk).exists():
            return
        own = player.own_puzzles.filter(variant=game.variant)
        room = max(MOST_WAITING - own.exclude(due_at=None).count(), 0)
        for _given_up, position, move in worst[:room]:
            new = {"deal": game.deal, "blunder": move, "due_at": timezone.now() + RETURNS_AFTER}
            player.own_puzzles.get_or_create(variant=game.variant, position=position, defaults=new)


def measure_next() -> bool:
    """Measure the oldest new blunder on fresh arrangements. False if there is none.

    It is dropped if it was the luck of the review's sample, or rested on a card that the player
    had seen and the puzzle hides.
    """
    puzzle = Puzzle.objects.filter(UNMEASURED).first()
    if puzzle is None:
        return False
    start, choices = puzzle.start, None
    if odds := measure(start):
        behind = zip(odds.choices, gaps(odds), strict=True)
        far_behind = [effect_of(start, choice.moves) for choice, gap in behind if gap >= FAR]
        if effect_of(start, [parse_move(puzzle.blunder)]) in far_behind:
            choices = stored_choices(start, odds)
    row = Puzzle.objects.filter(UNMEASURED, pk=puzzle.pk)
    if choices:
        row.update(choices=choices)
    else:
        row.delete()
    return True
