"""Deletes old guests, and the games of deleted players a few at a time."""

from datetime import timedelta
from typing import Any

from celery import shared_task
from django.db import transaction
from django.db.models import Exists, OuterRef
from django.dispatch import receiver
from django.utils import timezone

from accounts.models import Player
from accounts.signals import player_leaving
from config.base.jobs import enqueue, work_in_turns
from games.frames import in_batches
from games.models import Game

GUEST_LIFETIME = timedelta(days=90)
UNTOUCHED_GUEST_GAME_LIFETIME = timedelta(days=7)
GAMES_AT_ONCE = 500


@receiver(player_leaving)
def queue_long_history(player: Player, **_: Any) -> None:
    """Move more than one batch of games to a placeholder player, for a worker to delete."""
    if player.games.count() > len(_next_games(player)):
        player.games.update(player=Player.objects.create(is_deleted=True, listed=False))
        enqueue(erase_deleted_players)


@transaction.atomic
def erase_next() -> bool:
    """False if there was nothing to erase."""
    waiting = Player.objects.filter(is_deleted=True)
    player = waiting.select_for_update(skip_locked=True).first()
    if player is None:
        return False
    if games := _next_games(player):
        Game.objects.filter(pk__in=[game.pk for game in games]).delete()
    else:
        player.delete()
    return True


def _next_games(player: Player) -> list[Game]:
    return next(in_batches(player.games.only("player", "started_at", "version")), [])


def prune_guests() -> None:
    """Delete guests' games that never had a move, and guests who have not played for long."""
    now = timezone.now()
    untouched = Game.objects.filter(
        player__user=None, version=0, started_at__lt=now - UNTOUCHED_GUEST_GAME_LIFETIME
    )
    while ids := list(untouched.values_list("pk", flat=True)[:GAMES_AT_ONCE]):
        with transaction.atomic():
            # Locked and checked again, since a first move may be arriving.
            still_untouched = untouched.filter(pk__in=ids).select_for_update(of=["self"])
            Game.objects.filter(pk__in=list(still_untouched.values_list("pk", flat=True))).delete()
    recent = Game.objects.filter(player=OuterRef("pk"), acted_at__gte=now - GUEST_LIFETIME)
    gone = Player.objects.filter(~Exists(recent), user=None, created_at__lt=now - GUEST_LIFETIME)
    # A guest who only solves puzzles has no recent game.
    gone = gone.exclude(puzzle_rating__answered_at__gte=now - GUEST_LIFETIME)
    if gone.update(is_deleted=True, listed=False):
        enqueue(erase_deleted_players)


@shared_task
def erase_deleted_players() -> None:
    work_in_turns(erase_deleted_players, erase_next)
