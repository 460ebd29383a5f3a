"""Starting, listing and reading games."""

from typing import Any
from uuid import UUID

from django.db.models import Case, Q, When
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.access import PublicView
from accounts.models import Player
from accounts.players import admit_guest
from config.base.api import fields
from config.base.api.paging import PageQuerySerializer, page_slice
from config.base.http.rate_limits import RateLimit, network_of
from games.api.game_json import GameSerializer, GameSummarySerializer, game_reply, game_summary
from games.api.owner_view import OwnerView
from games.models import Game, Grade
from games.play import starting
from games.play.ownership import own_game
from games.rules import VARIANTS

NEW_GAMES = RateLimit("new games", 120)
NEW_GUESTS = RateLimit("new guests from one address", 300)

# A game that cannot be paused has begun, since its clock runs.
_UNTOUCHED = Q(moves=0, may_pause=True)
ORDERS: dict[str, tuple[Any, ...]] = {
    "newest": ("-started_at", "pk"),
    "played": (Case(When(_UNTOUCHED, then=1), default=0), "-acted_at", "pk"),
}


class NewGameSerializer(serializers.Serializer[Any]):
    variant = fields.Choice(list(VARIANTS))
    winnable = fields.Boolean(required=False)
    grade = fields.Choice(
        Grade.values, required=False, help_text="With `winnable`. Ungraded variants ignore it."
    )
    fair = fields.Boolean(
        required=False,
        help_text="A winnable deal that needs no guess, if one is ready. The game's `fair` tells.",
    )
    deal = fields.Text(required=False, max_length=64, help_text="A deal's code.")
    position = fields.Text(required=False, max_length=2000)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs.get("fair") and not attrs.setdefault("winnable", True):
            raise serializers.ValidationError("fair: A fair deal is always winnable.")
        if sum(bool(attrs.get(name)) for name in ("winnable", "deal", "position")) > 1:
            raise serializers.ValidationError("Give only one of winnable, deal and position.")
        if "grade" in attrs and not attrs.get("winnable"):
            raise serializers.ValidationError("grade: Only a winnable deal has a grade.")
        return attrs


class GameQuerySerializer(PageQuerySerializer):
    status = serializers.ChoiceField(Game.Status.values, required=False)
    variant = serializers.ChoiceField(list(VARIANTS), required=False)
    order = serializers.ChoiceField(
        list(ORDERS),
        default="newest",
        help_text="`played` puts the last played first, and deals with no move made last.",
    )


class GamePageSerializer(serializers.Serializer[Any]):
    count = serializers.IntegerField()
    results = GameSummarySerializer(many=True)


class GamesView(PublicView):
    @extend_schema(
        operation_id="games_list", parameters=[GameQuerySerializer], responses=GamePageSerializer
    )
    def get(self, request: Request) -> Response:
        """The caller's games, newest first unless another order is asked for."""
        query = GameQuerySerializer().run_validation(request.query_params)
        games = self.visitor.games.all() if self.visitor else Game.objects.none()
        games = games.filter(**{name: query[name] for name in query.keys() & {"status", "variant"}})
        page = games.select_related("deal").order_by(*ORDERS[query["order"]])[page_slice(query)]
        return Response({"count": games.count(), "results": [game_summary(game) for game in page]})

    @extend_schema(request=NewGameSerializer, responses={201: GameSerializer})
    def post(self, request: Request) -> Response:
        """Start a game. A caller who is not known yet becomes a guest."""
        options = NewGameSerializer().run_validation(request.data)
        if self.visitor is None:
            NEW_GUESTS.spend(network_of(self.http_request))
            self.visitor = admit_guest(self.http_request)
        NEW_GAMES.spend(self.visitor.pk)
        return game_reply(_start(self.visitor, options), 201)


def _start(player: Player, options: dict[str, Any]) -> Game:
    variant = options["variant"]
    if "deal" in options:
        return starting.start_shared(player, variant, options["deal"])
    if "position" in options:
        return starting.start_custom(player, variant, options["position"])
    if options.get("winnable"):
        grade, fair = options.get("grade", ""), options.get("fair", False)
        return starting.start_winnable(player, variant, grade, fair)
    return starting.start_shuffle(player, variant)


class GameView(OwnerView):
    @extend_schema(responses=GameSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        """One of the caller's games."""
        return game_reply(own_game(self.player, id))
