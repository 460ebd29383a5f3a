"""The routes for a hint and for the odds."""

from typing import Any
from uuid import UUID

from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request

from config.base import fields
from config.base.api import Reply, ReplySerializer, endpoint
from config.base.rate_limits import RateLimit
from games.engine import odds_json
from games.help.hints import describe
from games.help.tasks import HINT, ODDS
from games.models import Game, Verdict
from games.play.actions import accept_help
from games.play.api import GAME_ERRORS, OwnerView

HINTS = RateLimit("hints", 600)
ODDS_REQUESTS = RateLimit("requests for the odds", 600)
ASK_AGAIN_MS = 100


class HintQuestionSerializer(serializers.Serializer[Any]):
    version = fields.Integer(min_value=0, required=False)


class HintSerializer(ReplySerializer):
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


class HintPendingSerializer(ReplySerializer):
    version = serializers.IntegerField()
    retry_ms = serializers.IntegerField(help_text="How long to wait before asking again.")


class OddsSerializer(ReplySerializer):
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


OTHER_REPLIES = {202: HintPendingSerializer, **GAME_ERRORS}


class HintView(OwnerView):
    @endpoint({200: HintSerializer, **OTHER_REPLIES}, body=HintQuestionSerializer)
    def post(self, request: Request, id: UUID, body: dict[str, Any]) -> dict[str, Any] | Reply:
        """The solver's verdict and next move. Marks the game assisted. On 202, ask again."""
        HINTS.spend(self.player.pk)
        game = accept_help(self.player, id, body.get("version"))
        advice = HINT.ask(game)
        if advice is None:
            return _pending(game)
        # Worded here, since a worker's advice is cached and has no language.
        reason = describe(game.trail.position, advice.move) if advice.move else None
        return {"version": game.version, **vars(advice), "reason": reason}


class OddsView(OwnerView):
    @endpoint({200: OddsSerializer, **OTHER_REPLIES}, body=HintQuestionSerializer)
    def post(self, request: Request, id: UUID, body: dict[str, Any]) -> dict[str, Any] | Reply:
        """The odds, from the cards seen so far. Marks the game assisted. On 202, ask again."""
        ODDS_REQUESTS.spend(self.player.pk)
        game = accept_help(self.player, id, body.get("version"))
        odds = ODDS.ask(game)
        return {"version": game.version, **odds_json(odds)} if odds else _pending(game)


def _pending(game: Game) -> Reply:
    return Reply(202, {"version": game.version, "retry_ms": ASK_AGAIN_MS})


urlpatterns = [
    path("games/<uuid:id>/hint", HintView.as_view()),
    path("games/<uuid:id>/odds", OddsView.as_view()),
]
