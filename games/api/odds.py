from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from config.base.http.rate_limits import RateLimit
from games.api.hints import ASK_AGAIN_MS, HintPendingSerializer, HintQuestionSerializer
from games.api.owner_view import GameErrorSerializer, OwnerView
from games.odds.asking import ODDS
from games.play.assistance import accept_help
from games.solving import odds_json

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
