"""Whose game is whose."""

from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import guest_joined
from config.base.errors import not_found
from config.base.prepared import Prepared
from games.models import Game


@Prepared
def _games(game_id: UUID) -> QuerySet[Game]:
    return Game.objects.select_related("deal").filter(pk=game_id)


@Prepared
def _locked_games(game_id: UUID) -> QuerySet[Game]:
    return _games.build(game_id).select_for_update(of=["self"], no_key=True)


def own_game(player: Player, game_id: UUID) -> Game:
    return _owned(_games.first(game_id), player)


def lock_own_game(player: Player, game_id: UUID) -> Game:
    """Inside a transaction: the game, held against other requests until it ends."""
    return _owned(_locked_games.first(game_id), player)


def _owned(game: Game | None, player: Player) -> Game:
    if game is None or game.player_id != player.pk:
        raise not_found("You have no game with this id.")
    return game


@receiver(guest_joined)
def keep_guest_games(guest_id: int, player: Player, **_: Any) -> None:
    Game.objects.filter(player_id=guest_id).update(player=player)
