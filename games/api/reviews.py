from typing import Any
from uuid import UUID

from django.utils.decorators import method_decorator
from django.views.decorators.gzip import gzip_page
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from config.base.api import fields
from config.base.errors import Refusal
from config.base.http.rate_limits import RateLimit
from games.api.frames import FramesSerializer, frame_json
from games.api.owner_view import OwnerView
from games.api.review_json import (
    ReviewSerializer,
    ReviewStateSerializer,
    WeighingSerializer,
    review_json,
    state_json,
    weighing_json,
)
from games.frames import CACHED_FROM_ACTIONS, game_frames
from games.models import Review
from games.play.ownership import own_game
from games.reviews import asking
from games.reviews.trying import try_again
from games.rules import Move, NotationError, parse_move
from games.searches import LONG_SEARCHES

LONG_REVIEWS = RateLimit("looks at the review of a long game", 240)
MOST_MOVES_A_TRY = 100


class SolutionQuerySerializer(serializers.Serializer[Any]):
    frame = serializers.IntegerField(min_value=0, default=0)


class TrySerializer(serializers.Serializer[Any]):
    frame = fields.Integer(min_value=0, help_text="The frame to move from.")
    moves = serializers.ListField(
        child=fields.Text(trim_whitespace=False),
        min_length=1,
        max_length=MOST_MOVES_A_TRY,
        help_text="Any shuffles, and then one move that makes progress.",
    )

    def validate_moves(self, moves: list[str]) -> list[Move]:
        try:
            return [parse_move(move) for move in moves]
        except NotationError as error:
            raise Refusal("malformed_action", str(error)) from None


@method_decorator(gzip_page, name="dispatch")
class ReviewView(OwnerView):
    @extend_schema(responses=ReviewSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        """A finished game, frame by frame. Ask again while it is `working`."""
        game = own_game(self.player, id)
        asking.require_over(game)
        if game.version >= CACHED_FROM_ACTIONS:
            LONG_REVIEWS.spend(self.player.pk)
        review = asking.request_review(game, Review.Waiting.OPENED)
        return Response(review_json(review, game_frames(game)))


class ScoresView(OwnerView):
    @extend_schema(responses=ReviewStateSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        """A finished game's skill and luck, without its frames. Ask again until they come."""
        game = own_game(self.player, id)
        asking.require_over(game)
        return Response(state_json(asking.request_review(game, Review.Waiting.FOR_SCORES)))


class TryView(OwnerView):
    @extend_schema(request=TrySerializer, responses=WeighingSerializer)
    def post(self, request: Request, id: UUID) -> Response:
        """Weigh another move from one frame of a finished game's review. It changes nothing."""
        game = own_game(self.player, id)
        asking.require_over(game)
        body = TrySerializer().run_validation(request.data)
        LONG_SEARCHES.spend(self.player.pk)
        return Response(weighing_json(try_again(game, body["frame"], body["moves"])))


@method_decorator(gzip_page, name="dispatch")
class SolutionView(OwnerView):
    @extend_schema(parameters=[SolutionQuerySerializer], responses=FramesSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        """A win from one frame of a finished game's review."""
        query = SolutionQuerySerializer().run_validation(request.query_params)
        game = own_game(self.player, id)
        asking.require_over(game)
        LONG_SEARCHES.spend(self.player.pk)
        frames = asking.solution_from(game, query["frame"])
        return Response({"frames": [frame_json(frame) for frame in frames]})
