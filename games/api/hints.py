from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from config.base.api import fields
from config.base.http.rate_limits import RateLimit
from games.api.owner_view import GameErrorSerializer, OwnerView
from games.hints.asking import HINT
from games.models import Verdict
from games.play.assistance import accept_help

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
