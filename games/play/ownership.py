"""Whose game is whose."""

from typing import Any
from uuid import UUID

from django.db import connection
from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import guest_joined
from config.base.errors import Refusal, not_found
from config.base.rows import Columns, first_row
from games.models import Deal, Game

# Every action runs this, and the ORM takes longer to build it than the database to answer.
# The inner query takes the player's lock before the game's: see accounts.locks.
GAME, DEAL = Columns(Game), Columns(Deal)
READ_GAME = f"""
    SELECT {GAME.sql}, {DEAL.sql} FROM games_game JOIN games_deal ON games_deal.id = deal_id
    WHERE games_game.id = %s AND player_id ="""
LOCK_GAME = {
    "postgresql": f"""{READ_GAME} (SELECT id FROM accounts_player WHERE id = %s FOR NO KEY UPDATE)
        FOR NO KEY UPDATE OF games_game""",
    "sqlite": f"{READ_GAME} %s",
}


def own_game(player: Player, game_id: UUID) -> Game:
    try:
        return Game.objects.select_related("deal").get(pk=game_id, player=player)
    except Game.DoesNotExist:
        raise _no_such_game() from None


def lock_own_game(player: Player, game_id: UUID) -> Game:
    """Inside a transaction: the game, held with its player against other requests."""
    row = first_row(LOCK_GAME[connection.vendor], game_id.hex, player.pk)
    if row is None:
        raise _no_such_game()
    game = GAME.build(row)
    game.deal = DEAL.build(row, after=GAME)
    return game


def _no_such_game() -> Refusal:
    return not_found("You have no game with this id.")


@receiver(guest_joined)
def keep_guest_games(guest_id: int, player: Player, **_: Any) -> None:
    Game.objects.filter(player_id=guest_id).update(player=player)
