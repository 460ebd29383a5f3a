"""Gives a device deals to keep, and stores the games that it played without a network."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.db import IntegrityError, transaction
from django.urls import path
from django.utils import timezone
from django.utils.decorators import method_decorator
from django.views.decorators.gzip import gzip_page
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import PublicView
from accounts.models import Player
from accounts.players import lock_player
from config.base import fields
from config.base.errors import ApiError, not_found
from games.models import Deal, Game, Grade
from games.offline.tasks import deals_for
from games.play.actions import GameError, act
from games.play.api import (
    MAX_AGO_MS,
    NEW_GAMES,
    ActionsSerializer,
    GameSerializer,
    game_reply,
    spend_on_batch,
)
from games.play.start import start_game
from games.rules import VARIANTS
from games.rules.actions import Action


@dataclass(frozen=True, kw_only=True)
class Log:
    """The actions of a game from `version` on. The device chose the id, so it is filed once."""

    id: UUID
    deal: str
    started_ago_ms: int
    version: int
    actions: Sequence[Action]
    ago_ms: Sequence[int]


@transaction.atomic
def file_log(player: Player, log: Log) -> Game:
    """All or nothing: unlike a guess at a hidden card, an illegal action here means a bad log."""
    lock_player(player.pk)
    deal = Deal.objects.filter(source=Deal.Source.OFFLINE, code=log.deal).first()
    if deal is None:
        raise not_found("This site handed out no such deal for offline play.")
    if not Game.objects.filter(pk=log.id, player=player, deal=deal).exists():
        _begin(player, deal, log)
    try:
        return act(player, log.id, log.version, log.actions, log.ago_ms)
    except GameError as refusal:
        # Without the game, which is about to be rolled back.
        raise ApiError(refusal.code, refusal.detail, refusal.status, **refusal.extra) from None


def _begin(player: Player, deal: Deal, log: Log) -> None:
    started_at = timezone.now() - timedelta(milliseconds=log.started_ago_ms)
    try:
        start_game(player, deal, at=started_at, id=log.id, time_counts=False)
    except IntegrityError:
        raise ApiError("id_taken", "Another game has this id.", 409) from None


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
            raise ApiError("wrong_account", detail, 403)
        self.visitor = self.player_or_new_guest()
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


urlpatterns = [
    path("offline/deals", OfflineDealsView.as_view()),
    path("offline/games", OfflineGamesView.as_view()),
]
