from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import Player
from config.base.api import fields
from config.base.errors import Refusal
from config.base.http.rate_limits import RateLimit, network_of
from games.api.game_json import GameSerializer, game_reply
from games.api.owner_view import GameErrorSerializer, OwnerView
from games.play.acting import act
from games.rules import NotationError
from games.rules.actions import parse_action

MAX_ACTIONS_PER_REQUEST = 200
MAX_AGO_MS = 365 * 24 * 3600 * 1000
# The limit on requests bounds the actions that come alone.
BATCHED_ACTIONS = RateLimit("actions in batches", 2400)
BATCHED_GUEST_ACTIONS = RateLimit("actions in batches from one address's guests", 12_000)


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
    ago_ms = serializers.ListField(
        child=fields.Integer(min_value=0),
        required=False,
        help_text="For each action, how long before this request it was made. None counts as "
        "earlier than the action before it, and a timed game ignores them.",
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if "ago_ms" in attrs and len(attrs["ago_ms"]) != len(attrs["actions"]):
            raise serializers.ValidationError("ago_ms: Give one number for each action.")
        return attrs


# Making a serializer costs more than running it, and this one keeps no state.
ACTIONS = ActionsSerializer()


def spend_on_batch(request: Request, player: Player, size: int) -> None:
    if size > 1:
        BATCHED_ACTIONS.spend(player.pk, size)
        if player.user_id is None:
            BATCHED_GUEST_ACTIONS.spend(network_of(request), size)


class ActionsView(OwnerView):
    @extend_schema(
        request=ActionsSerializer,
        responses={200: GameSerializer, 400: GameErrorSerializer, 409: GameErrorSerializer},
    )
    def post(self, request: Request, id: UUID) -> Response:
        """Apply actions in order. Those that the log holds already are skipped."""
        body = ACTIONS.run_validation(request.data)
        actions = body["actions"]
        spend_on_batch(request, self.player, len(actions))
        ago_ms = [min(ago, MAX_AGO_MS) for ago in body.get("ago_ms", ())]
        return game_reply(act(self.player, id, body["version"], actions, ago_ms))
