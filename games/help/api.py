"""The routes for a hint and for the odds."""

from typing import Any
from uuid import UUID

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from config.base import fields
from config.base.rate_limits import RateLimit
from games.engine import odds_json
from games.help.tasks import HINT, ODDS
from games.models import Verdict
from games.play.actions import accept_help
from games.play.api import GameErrorSerializer, OwnerView

HINTS = RateLimit("hints", 600)
ASK_AGAIN_MS = 100


class HintQuestionSerializer(serializers.Serializer[Any]):
    version = fields.Integer(min_value=0, required=False)


class HintSerializer(serializers.Serializer[Any]):
    version = serializers.IntegerField()
    verdict = serializers.ChoiceField(Verdict.values)
    move = serializers.CharField(allow_null=True)
    reason = serializers.CharField(allow_null=True, help_text="What the move achieves.")
    undo = serializers.IntegerField(
        allow_null=True, help_text="When lost: the undos that reach the last winnable position."
    )
    deal_lost = serializers.BooleanField(help_text="The deal itself is proved lost.")
    bad_luck = serializers.BooleanField(
        help_text="With `undo`: the move that lost the win was, by the odds, the best choice."
    )


class HintPendingSerializer(serializers.Serializer[Any]):
    version = serializers.IntegerField()
    retry_ms = serializers.IntegerField(help_text="How long to wait before asking again.")


class HintView(OwnerView):
    @extend_schema(
        request=HintQuestionSerializer,
        responses={
            200: HintSerializer,
            202: HintPendingSerializer,
            400: GameErrorSerializer,
            409: GameErrorSerializer,
        },
    )
    def post(self, request: Request, id: UUID) -> Response:
        """The solver's verdict and next move. Marks the game assisted. On 202, ask again."""
        question = HintQuestionSerializer().run_validation(request.data)
        HINTS.spend(self.player.pk)
        game = accept_help(self.player, id, question.get("version"))
        advice = HINT.ask(game)
        if advice is None:
            return Response({"version": game.version, "retry_ms": ASK_AGAIN_MS}, 202)
        return Response(HintSerializer({"version": game.version, **vars(advice)}).data)


QUESTIONS = RateLimit("requests for the odds", 600)


class OddsSerializer(serializers.Serializer[Any]):
    version = serializers.IntegerField()
    share = serializers.FloatField(
        allow_null=True,
        help_text="The share of arrangements of the unseen cards that can be won. "
        "Null if the solver settled none.",
    )
    moves = serializers.DictField(
        child=serializers.FloatField(), help_text="That share after each legal move."
    )
    best = serializers.CharField(allow_null=True, help_text="The first move of the best choice.")
    samples = serializers.IntegerField(help_text="The arrangements tried.")
    unsettled = serializers.IntegerField(help_text="Those left out, as the solver could not tell.")
    exact = serializers.BooleanField(help_text="Every arrangement was tried and settled.")
    ms = serializers.FloatField(help_text="How long the estimate took when it was made.")


class OddsView(OwnerView):
    @extend_schema(
        request=HintQuestionSerializer,
        responses={
            200: OddsSerializer,
            202: HintPendingSerializer,
            400: GameErrorSerializer,
            409: GameErrorSerializer,
        },
    )
    def post(self, request: Request, id: UUID) -> Response:
        """The odds, from the cards seen so far. Marks the game assisted. On 202, ask again."""
        question = HintQuestionSerializer().run_validation(request.data)
        QUESTIONS.spend(self.player.pk)
        game = accept_help(self.player, id, question.get("version"))
        found = ODDS.ask(game)
        if found is None:
            return Response({"version": game.version, "retry_ms": ASK_AGAIN_MS}, 202)
        return Response({"version": game.version, **odds_json(found)})


urlpatterns = [
    path("games/<uuid:id>/hint", HintView.as_view()),
    path("games/<uuid:id>/odds", OddsView.as_view()),
]
