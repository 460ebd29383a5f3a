"""Whose game is whose."""

from typing import Any
from uuid import UUID

from django.db import connection
from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import guest_joined
from config.base.errors import Refusal, not_found
from games.models import Deal, Game

# Every action runs these, and the ORM takes longer to build them than the database to answer.
# The inner query takes the player's lock before the game's: see accounts.locks.
LOCK_GAME = """
    SELECT * FROM games_game
    WHERE id = %s AND player_id = (SELECT id FROM accounts_player WHERE id = %s {lock}) {lock}
"""
READ_DEAL = "SELECT * FROM games_deal WHERE id = %s"


def own_game(player: Player, game_id: UUID) -> Game:
    try:
        return Game.objects.select_related("deal").get(pk=game_id, player=player)
    except Game.DoesNotExist:
        raise _no_such_game() from None


def lock_own_game(player: Player, game_id: UUID) -> Game:
    """Inside a transaction: the game, held with its player against other requests."""
    lock = "FOR NO KEY UPDATE" if connection.vendor == "postgresql" else ""
    for game in Game.objects.raw(LOCK_GAME.format(lock=lock), [game_id.hex, player.pk]):
        [game.deal] = Deal.objects.raw(READ_DEAL, [game.deal_id])
        return game
    raise _no_such_game()


def _no_such_game() -> Refusal:
    return not_found("You have no game with this id.")


@receiver(guest_joined)
def keep_guest_games(guest_id: int, player: Player, **_: Any) -> None:
    Game.objects.filter(player_id=guest_id).update(player=player)
