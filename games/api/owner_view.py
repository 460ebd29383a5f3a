from rest_framework import serializers
from rest_framework.response import Response

from accounts.api.access import PlayerView
from config.base.api.schema import ErrorSerializer
from games.api.game_json import GameSerializer, game_json
from games.play.refusals import GameRefusal


class GameErrorSerializer(ErrorSerializer):
    index = serializers.IntegerField(required=False, help_text="The action that was refused.")
    game = GameSerializer(required=False)


class OwnerView(PlayerView):
    """A view of one of the caller's games."""

    def handle_exception(self, exc: Exception) -> Response:
        if isinstance(exc, GameRefusal):
            exc.extra["game"] = game_json(exc.game)
        return super().handle_exception(exc)
