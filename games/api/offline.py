"""What a device asks for before it loses the network, and hands in afterwards."""

from typing import Any

from django.utils.decorators import method_decorator
from django.views.decorators.gzip import gzip_page
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.access import PublicView
from accounts.players import admit_guest
from config.base.api import fields
from config.base.errors import Refusal
from config.base.http.rate_limits import network_of
from games.api.actions import MAX_AGO_MS, ActionsSerializer, spend_on_batch
from games.api.game_json import GameSerializer, game_reply
from games.api.games import NEW_GAMES, NEW_GUESTS
from games.models import Grade
from games.offline.deals import deals_for
from games.offline.filing import Log, file_log
from games.rules import VARIANTS


class OfflineDealSerializer(serializers.Serializer[Any]):
    code = serializers.CharField(help_text="For filing a game. It cannot be shared.")
    variant = serializers.ChoiceField(list(VARIANTS))
    grade = serializers.ChoiceField(Grade.values, allow_null=True)
    position = serializers.CharField(help_text="With its face-down cards.")


class OfflineDealsSerializer(serializers.Serializer[Any]):
    deals = OfflineDealSerializer(many=True)


class OfflineGameSerializer(ActionsSerializer):
    id = serializers.UUIDField(help_text="Chosen at random by the device.")
    deal = fields.Text(max_length=64, help_text="An offline deal's code.")
    account = fields.Integer(
        allow_null=True, help_text="The `account` of `me` when it was dealt. Nobody else files it."
    )
    started_ago_ms = fields.Integer(min_value=0)


@method_decorator(gzip_page, name="dispatch")
class OfflineDealsView(PublicView):
    @extend_schema(responses=OfflineDealsSerializer)
    def get(self, request: Request) -> Response:
        """Winnable deals for a device to keep. None is ever a board, a race or a shared deal."""
        deals = [
            {
                "code": deal.code,
                "variant": deal.variant,
                "grade": deal.grade or None,
                "position": deal.position,
            }
            for deal in deals_for(self.visitor)
        ]
        return Response({"deals": deals})


class OfflineGamesView(PublicView):
    @extend_schema(request=OfflineGameSerializer, responses=GameSerializer)
    def post(self, request: Request) -> Response:
        """File a game played offline, or more of it. Sending it again changes nothing.

        A request is taken whole or not at all. A caller who is not known yet becomes a guest.
        """
        body = OfflineGameSerializer().run_validation(request.data)
        if body["account"] not in (None, self.visitor and self.visitor.user_id):
            detail = "This game belongs to an account that is not logged in here."
            raise Refusal("wrong_account", detail, 403)
        if self.visitor is None:
            NEW_GUESTS.spend(network_of(self.http_request))
            self.visitor = admit_guest(self.http_request)
        if body["version"] == 0:
            NEW_GAMES.spend(self.visitor.pk)
        spend_on_batch(request, self.visitor, len(body["actions"]))
        log = Log(
            id=body["id"],
            deal=body["deal"],
            started_ago_ms=min(body["started_ago_ms"], MAX_AGO_MS),
            version=body["version"],
            actions=body["actions"],
            ago_ms=[min(ago, MAX_AGO_MS) for ago in body.get("ago_ms", ())],
        )
        return game_reply(file_log(self.visitor, log))
