from django.db import transaction

from games.models import Game
from games.signals import game_scored


@transaction.atomic
def record_skill(game: Game, skill: int) -> None:
    game.skill = skill
    if Game.objects.filter(pk=game.pk).update(skill=skill):
        game_scored.send(Game, game=game)
