from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from config.base.api import fields
from config.base.errors import Refusal
from games.api.game_json import GameSerializer, game_reply
from games.api.owner_view import GameErrorSerializer, OwnerView
from games.play.acting import act
from games.rules import NotationError
from games.rules.actions import parse_action

MAX_ACTIONS_PER_REQUEST = 200


class ActionListField(serializers.ListField):
    child = fields.Text(trim_whitespace=False)

    def to_internal_value(self, data: Any) -> list[Any]:
        if isinstance(data, list) and len(data) > MAX_ACTIONS_PER_REQUEST:
            detail = f"A request may hold at most {MAX_ACTIONS_PER_REQUEST} actions."
            raise Refusal("too_many_actions", detail)
        try:
            return [parse_action(text) for text in super().to_internal_value(data)]
        except NotationError as error:
            raise Refusal("malformed_action", str(error)) from None


class ActionsSerializer(serializers.Serializer[Any]):
    version = fields.Integer(min_value=0, help_text="The version that the first action follows.")
    actions = ActionListField(max_length=MAX_ACTIONS_PER_REQUEST)


# Making a serializer costs more than running it, and this one keeps no state.
ACTIONS = ActionsSerializer()


class ActionsView(OwnerView):
    @extend_schema(
        request=ActionsSerializer,
        responses={200: GameSerializer, 400: GameErrorSerializer, 409: GameErrorSerializer},
    )
    def post(self, request: Request, id: UUID) -> Response:
        """Apply actions in order. Those that the log holds already are skipped."""
        body = ACTIONS.run_validation(request.data)
        return game_reply(act(self.player, id, body["version"], body["actions"]))
