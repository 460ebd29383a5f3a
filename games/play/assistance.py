from uuid import UUID

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from games.models import Game
from games.play.ownership import lock_own_game
from games.play.refusals import GameRefusal, game_over, version_conflict
from games.signals import game_changed


@transaction.atomic
def accept_help(player: Player, game_id: UUID, version: int | None) -> Game:
    """Mark a game assisted and run its clock, before the solver says anything about it."""
    game = lock_own_game(player, game_id)
    if version is not None and version != game.version:
        raise version_conflict(game)
    if game.is_over:
        raise game_over(game)
    if not game.may_get_help and game.is_limited():
        raise GameRefusal(game, "no_help", "This game is played without help.", 403)
    if game.paused or not game.assisted:
        game.assisted = True
        game.acted_at = timezone.now()
        game.running_since = game.running_since or game.acted_at
        game.save(update_fields=["assisted", "acted_at", "running_since"])
        if game.watched:
            game_changed.send(Game, game=game, furthest_before=game.furthest, clock_changed=True)
    return game
