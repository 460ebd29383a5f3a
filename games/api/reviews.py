from typing import Any
from uuid import UUID

from django.utils.decorators import method_decorator
from django.views.decorators.gzip import gzip_page
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from config.base.http.rate_limits import RateLimit
from games.api.frames import FrameSerializer, FramesSerializer, frame_json
from games.api.owner_view import OwnerView
from games.frames import CACHED_FROM_ACTIONS, game_frames
from games.hints.asking import LONG_SEARCHES
from games.models import Verdict
from games.play.ownership import own_game
from games.reviews import asking

LONG_REVIEWS = RateLimit("looks at the review of a long game", 240)
NOT_EXAMINED = {"verdict": None, "better": None}


class ReviewFrameSerializer(FrameSerializer):
    verdict = serializers.ChoiceField(Verdict.values, allow_null=True)
    better = serializers.CharField(
        allow_null=True,
        help_text="If `action` threw the win away: the move, from the frame before, that kept it.",
    )


class ReviewSerializer(serializers.Serializer[Any]):
    state = serializers.ChoiceField(
        ["working", "done", "secret"],
        help_text="Frames have verdicts once `done`. An open daily board is `secret`.",
    )
    done = serializers.IntegerField()
    total = serializers.IntegerField()
    turning_point = serializers.IntegerField(
        allow_null=True, help_text="The last frame whose action threw the win away."
    )
    frames = ReviewFrameSerializer(many=True)


class SolutionQuerySerializer(serializers.Serializer[Any]):
    frame = serializers.IntegerField(min_value=0, default=0)


@method_decorator(gzip_page, name="dispatch")
class ReviewView(OwnerView):
    @extend_schema(responses=ReviewSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        """A finished game, frame by frame. Ask again while it is `working`."""
        game = own_game(self.player, id)
        asking.require_over(game)
        if game.version >= CACHED_FROM_ACTIONS:
            LONG_REVIEWS.spend(self.player.pk)
        review = asking.request_review(game)
        frames = game_frames(game)
        findings = review.findings if review else None
        return Response(
            {
                "state": "done" if findings else "working" if review else "secret",
                "done": review.frames_done if review else 0,
                "total": len(frames),
                "turning_point": asking.turning_point(findings or []),
                "frames": [
                    frame_json(frame) | (findings[index] if findings else NOT_EXAMINED)
                    for index, frame in enumerate(frames)
                ],
            }
        )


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
