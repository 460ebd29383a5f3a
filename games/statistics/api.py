"""The routes for the caller's statistics and a shared deal's times."""

from uuid import UUID

from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request

from accounts.access import PublicView, sees_results
from accounts.models import Player
from config.base.api import ReplySerializer, endpoint
from games.deals.store import shared_deal
from games.models import Deal, Game, Grade, Mode, Verdict
from games.play.start import MODE_OF_SOURCE
from games.play.times import NO_TIME_HELP, Finished, NoTime, why_no_time_now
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
        help_text="Unassisted wins. The times are of those that have no `no_time`."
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


class DealTimeSerializer(ReplySerializer):
    username = serializers.CharField(allow_null=True, help_text="Null for a guest.")
    elapsed_ms = serializers.IntegerField()
    moves = serializers.IntegerField()
    mine = serializers.BooleanField()
    no_time = serializers.ChoiceField(NoTime.values, allow_null=True, help_text=NO_TIME_HELP)


class SharedDealSerializer(ReplySerializer):
    code = serializers.CharField()
    variant = serializers.ChoiceField(list(VARIANTS))
    mode = serializers.ChoiceField(Mode.values, help_text="That of a game begun on it now.")
    grade = serializers.ChoiceField(Grade.values, allow_null=True)
    winnable = serializers.BooleanField(help_text="Dealt as proved winnable.")
    fair = serializers.BooleanField(help_text="A program that never peeks wins it reliably.")
    times = DealTimeSerializer(
        many=True,
        help_text="The wins that set a time. Only the caller's, if others' need a login.",
    )
    times_after_help = DealTimeSerializer(
        many=True, help_text="The same, for each player's best win that set none."
    )
    no_time = serializers.ChoiceField(
        NoTime.values, allow_null=True, help_text="Why a game begun now would set no time."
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
            "mode": MODE_OF_SOURCE.get(deal.source, Mode.SHUFFLE),
            "grade": deal.grade,
            "winnable": deal.verdict == Verdict.WINNABLE,
            "fair": deal.fair,
            "times": self._visible(times),
            "times_after_help": self._visible(times_after_help),
            "no_time": why_no_time_now(deal, self.visitor),
            "unfinished": self._unfinished(deal),
        }

    def _visible(self, wins: list[Finished]) -> list[dict[str, object]]:
        own = self.visitor.pk if self.visitor else None
        wins = [win for win in wins if win.player_id == own or sees_results(self.visitor)]
        players = Player.objects.filter(pk__in=[win.player_id for win in wins])
        names = dict(players.values_list("pk", "user__username"))
        return [
            {
                **win._asdict(),
                "username": names.get(win.player_id),
                "elapsed_ms": win.clock_ms,
                "mine": win.player_id == own,
            }
            for win in wins
        ]

    def _unfinished(self, deal: Deal) -> UUID | None:
        if self.visitor is None:
            return None
        games = self.visitor.games.filter(deal=deal, status=Game.Status.PLAYING)
        return games.order_by("-acted_at").values_list("pk", flat=True).first()


urlpatterns = [
    path("deals/<str:code>", SharedDealView.as_view()),
    path("statistics", StatisticsView.as_view()),
]
