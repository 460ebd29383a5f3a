"""Whose game is whose."""

from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import guest_joined
from config.base.errors import not_found
from games.models import Game


def own_game(player: Player, game_id: UUID) -> Game:
    return _only(Game.objects.all(), player, game_id)


def lock_own_game(player: Player, game_id: UUID) -> Game:
    """Inside a transaction: the game, held against other requests until it ends."""
    return _only(Game.objects.select_for_update(of=["self"], no_key=True), player, game_id)


def _only(games: QuerySet[Game], player: Player, game_id: UUID) -> Game:
    try:
        return games.select_related("deal").get(pk=game_id, player_id=player.pk)
    except Game.DoesNotExist:
        raise not_found("You have no game with this id.") from None


@receiver(guest_joined)
def keep_guest_games(guest_id: int, player: Player, **_: Any) -> None:
    Game.objects.filter(player_id=guest_id).update(player=player)
