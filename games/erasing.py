"""Deletes a player's games a few at a time, so that no other player's move waits long."""

from typing import Any

from django.db import transaction
from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import player_leaving
from config.base.jobs.queueing import enqueue
from games.history import in_batches
from games.models import Game


@receiver(player_leaving)
def leave_games_to_a_worker(player: Player, **_: Any) -> None:
    """A long history passes to a nameless player whom nobody can reach, and a worker erases it."""
    if player.games.count() > len(_next_games(player)):
        player.games.update(player=Player.objects.create(is_deleted=True, listed=False))
        enqueue("games.tasks.erase_deleted_players")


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
