from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.access import PublicView
from games.rules import VARIANTS
from games.statistics import Record, records


class ChartedWinSerializer(serializers.Serializer[Any]):
    finished_at = serializers.DateTimeField()
    elapsed_ms = serializers.IntegerField()


class ChartedSkillSerializer(serializers.Serializer[Any]):
    finished_at = serializers.DateTimeField()
    skill = serializers.IntegerField()


class RecordSerializer(serializers.Serializer[Any]):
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


class StatisticsSerializer(serializers.Serializer[Any]):
    variants = RecordSerializer(many=True)


class StatisticsView(PublicView):
    @extend_schema(responses=StatisticsSerializer)
    def get(self, request: Request) -> Response:
        """The caller's record in each variant."""
        found = records(self.visitor) if self.visitor else [Record(name) for name in VARIANTS]
        return Response(StatisticsSerializer({"variants": found}).data)
