from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import Player
from config.base.http.rate_limits import RateLimit
from games.api.owner_view import OwnerView
from games.models import Game
from games.play.ownership import own_game
from games.progress import progress_of

CHARTED_ACTIONS = RateLimit("actions charted", 60_000)


class PointSerializer(serializers.Serializer[Any]):
    at_ms = serializers.IntegerField()
    how_far = serializers.IntegerField()


class ProgressSerializer(serializers.Serializer[Any]):
    progress = PointSerializer(many=True, help_text="The start, and each change of `how_far`.")


def progress_json(game: Game) -> dict[str, Any]:
    return {"progress": [{"at_ms": at, "how_far": far} for at, far in progress_of(game)]}


def progress_reply(game: Game, caller: Player) -> Response:
    """For a game that may be in play, and so may have to be replayed at every request."""
    CHARTED_ACTIONS.spend(caller.pk, game.version)
    return Response(progress_json(game))


class ProgressView(OwnerView):
    @extend_schema(responses=ProgressSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        """How far the game had got at each moment so far."""
        return progress_reply(own_game(self.player, id), self.player)
