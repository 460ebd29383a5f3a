"""The routes for the caller's statistics and a shared deal's times."""

from typing import NamedTuple
from uuid import UUID

from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request

from accounts.access import PublicView, sees_results
from config.base.api import ReplySerializer, endpoint
from games.deals.store import shared_deal
from games.models import Deal, Game, Grade, Verdict
from games.rules import VARIANTS
from games.statistics.records import Record, best_times, player_records


class ChartedWinSerializer(ReplySerializer):
    finished_at = serializers.DateTimeField()
    elapsed_ms = serializers.IntegerField()


class ChartedSkillSerializer(ReplySerializer):
    finished_at = serializers.DateTimeField()
    skill = serializers.IntegerField()


class RecordSerializer(ReplySerializer):
    variant = serializers.ChoiceField(list(VARIANTS))
    played = serializers.IntegerField()
    won = serializers.IntegerField(
        help_text="Unassisted wins. The times are of these, less any that is held, disqualified, "
        "impossibly fast, or on a deal that the player had played before."
    )
    assisted_wins = serializers.IntegerField()
    offline = serializers.IntegerField(help_text="Of those played. Their times do not count.")
    best_ms = serializers.IntegerField(allow_null=True)
    median_ms = serializers.IntegerField(allow_null=True)
    recent_wins = ChartedWinSerializer(many=True, help_text="Oldest first.")
    recent_skills = ChartedSkillSerializer(
        many=True, help_text="Oldest first. Wins and resignations, at a first try of a deal."
    )


class StatisticsSerializer(ReplySerializer):
    variants = RecordSerializer(many=True)


class StatisticsView(PublicView):
    @endpoint(StatisticsSerializer)
    def get(self, request: Request) -> dict[str, list[Record]]:
        """The caller's record in each variant."""
        found = (
            player_records(self.visitor) if self.visitor else [Record(name) for name in VARIANTS]
        )
        return {"variants": found}


class DealTime(NamedTuple):
    game: Game
    mine: bool


class DealTimeSerializer(ReplySerializer):
    username = serializers.CharField(allow_null=True, help_text="Null for a guest.")
    elapsed_ms = serializers.IntegerField(source="game.clock_ms")
    moves = serializers.IntegerField(source="game.moves")
    mine = serializers.BooleanField()

    def get_username(self, time: DealTime) -> str | None:
        user = time.game.player.user
        return user.username if user else None


class SharedDealSerializer(ReplySerializer):
    code = serializers.CharField()
    variant = serializers.ChoiceField(list(VARIANTS))
    grade = serializers.ChoiceField(Grade.values, allow_null=True)
    winnable = serializers.BooleanField(help_text="Dealt as proved winnable.")
    fair = serializers.BooleanField(help_text="A program that never peeks wins it reliably.")
    times = DealTimeSerializer(
        many=True,
        help_text="Each player's best unassisted win. Only the caller's, if others' need a login.",
    )
    times_after_help = DealTimeSerializer(
        many=True, help_text="The same, for wins after a hint or review in another game of it."
    )
    unfinished = serializers.UUIDField(
        allow_null=True, help_text="The caller's game in play on this deal, the last acted on."
    )


class SharedDealView(PublicView):
    @endpoint(SharedDealSerializer)
    def get(self, request: Request, code: str) -> dict[str, object]:
        """A shared deal and the times made on it. It shows no cards."""
        deal = shared_deal(code)
        times, times_after_help = best_times(deal, self.visitor)
        return {
            "code": deal.code,
            "variant": deal.variant,
            "grade": deal.grade,
            "winnable": deal.verdict == Verdict.WINNABLE,
            "fair": deal.fair,
            "times": self._visible(times),
            "times_after_help": self._visible(times_after_help),
            "unfinished": self._unfinished(deal),
        }

    def _visible(self, wins: list[Game]) -> list[DealTime]:
        times = [DealTime(game, mine=game.player == self.visitor) for game in wins]
        return [time for time in times if time.mine or sees_results(self.visitor)]

    def _unfinished(self, deal: Deal) -> UUID | None:
        if self.visitor is None:
            return None
        games = self.visitor.games.filter(deal=deal, status=Game.Status.PLAYING)
        return games.order_by("-acted_at").values_list("pk", flat=True).first()


urlpatterns = [
    path("deals/<str:code>", SharedDealView.as_view()),
    path("statistics", StatisticsView.as_view()),
]
