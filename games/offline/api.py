"""Gives a device deals to keep, and stores the games that it played without a network."""

from datetime import timedelta
from typing import Any

from django.db import IntegrityError, transaction
from django.urls import path
from django.utils import timezone
from django.utils.decorators import method_decorator
from django.utils.translation import gettext
from django.views.decorators.gzip import gzip_page
from rest_framework import serializers
from rest_framework.request import Request

from accounts.access import PublicView
from accounts.models import Player
from accounts.players import lock_player
from config.base import fields
from config.base.api import ReplySerializer, endpoint
from config.base.errors import ApiError, not_found
from games.models import Deal, Game, Grade
from games.offline.tasks import deals_for
from games.play.actions import GameError, act, own_game
from games.play.api import (
    MAX_AGO_MS,
    NEW_GAMES,
    ActionsSerializer,
    GameSerializer,
    spend_on_batch,
)
from games.play.start import start_game
from games.rules import VARIANTS


class OfflineDealSerializer(ReplySerializer):
    code = serializers.CharField(help_text="For filing a game. It cannot be shared.")
    variant = serializers.ChoiceField(list(VARIANTS))
    grade = serializers.ChoiceField(Grade.values, allow_null=True)
    position = serializers.CharField(help_text="With its face-down cards.")


class OfflineDealsSerializer(ReplySerializer):
    deals = OfflineDealSerializer(many=True)


class OfflineGameSerializer(ActionsSerializer):
    id = serializers.UUIDField(help_text="Chosen at random by the device.")
    deal = fields.Text(max_length=64, help_text="An offline deal's code.")
    account = fields.Integer(
        allow_null=True, help_text="The `account` of `me` when it was dealt. Nobody else files it."
    )
    started_ago_ms = fields.Integer(min_value=0)

    def validate_started_ago_ms(self, ago_ms: int) -> int:
        return min(ago_ms, MAX_AGO_MS)


@method_decorator(gzip_page, name="dispatch")
class OfflineDealsView(PublicView):
    @endpoint(OfflineDealsSerializer)
    def get(self, request: Request) -> dict[str, list[Deal]]:
        """Winnable deals for a device to keep. None is ever a board, a race or a shared deal."""
        return {"deals": deals_for(self.visitor)}


class OfflineGamesView(PublicView):
    @endpoint(GameSerializer, body=OfflineGameSerializer)
    def post(self, request: Request, body: dict[str, Any]) -> Game:
        """File a game played offline, or more of it. Sending it again changes nothing.

        A request is taken whole or not at all. A caller who is not known yet becomes a guest.
        """
        if body["account"] not in (None, self.visitor and self.visitor.user_id):
            detail = gettext("This game belongs to an account that is not logged in here.")
            raise ApiError("wrong_account", detail, 403)
        self.visitor = self.player_or_new_guest()
        if body["version"] == 0:
            NEW_GAMES.spend(self.visitor.pk)
        spend_on_batch(request, self.visitor, len(body["actions"]))
        return _save_game(self.visitor, body)


@transaction.atomic
def _save_game(player: Player, body: dict[str, Any]) -> Game:
    """Start the game if its id is new, and apply the actions. One illegal action rolls all back."""
    lock_player(player.pk)
    deal = Deal.objects.filter(source=Deal.Source.OFFLINE, code=body["deal"]).first()
    if deal is None:
        raise not_found(gettext("This site gave no such deal for offline play."))
    if not Game.objects.filter(pk=body["id"], player=player, deal=deal).exists():
        started_at = timezone.now() - timedelta(milliseconds=body["started_ago_ms"])
        try:
            start_game(player, deal, at=started_at, id=body["id"], time_counts=False)
        except IntegrityError:
            raise ApiError("id_taken", gettext("Another game has this id."), 409) from None
    try:
        return act(
            own_game(player, body["id"]), body["version"], body["actions"], body.get("ago_ms", ())
        )
    except GameError as error:
        # The reply must not hold the game, which is about to be rolled back.
        raise ApiError(error.code, error.detail, error.status, **error.extra) from None


urlpatterns = [
    path("offline/deals", OfflineDealsView.as_view()),
    path("offline/games", OfflineGamesView.as_view()),
]
