from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.access import PublicView
from config.base.api.paging import page_slice
from daily.api.dates import read_day
from daily.api.league_filter import RankingQuerySerializer, chosen_league
from daily.boards import daily_variants
from daily.rankings import standings
from daily.rankings.standings import Period
from games.rules import VARIANTS


class StandingsQuerySerializer(RankingQuerySerializer):
    variant = serializers.ChoiceField(
        list(VARIANTS), required=False, help_text="By default, the leading daily variant."
    )
    period = serializers.ChoiceField(Period.values, default=Period.WEEK.value)
    date = serializers.CharField(default="today", help_text="Any day of the week or month.")


class StandingSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField()
    username = serializers.CharField()
    points = serializers.IntegerField()
    wins = serializers.IntegerField()
    total_ms = serializers.IntegerField(help_text="The sum of their times, which breaks ties.")


class OwnStandingSerializer(StandingSerializer):
    listed = serializers.BooleanField(help_text="False if the player stays off public boards.")


class PointsRuleSerializer(serializers.Serializer[Any]):
    """A ranked win earns win_points, and one more for each full ms_per_bonus_point by which
    its time is under bonus_under_ms."""

    win_points = serializers.IntegerField()
    bonus_under_ms = serializers.IntegerField()
    ms_per_bonus_point = serializers.IntegerField()


class StandingsSerializer(serializers.Serializer[Any]):
    variant = serializers.ChoiceField(list(VARIANTS))
    variants = serializers.ListField(
        child=serializers.ChoiceField(list(VARIANTS)), help_text="Those that have a daily board."
    )
    period = serializers.ChoiceField(Period.values)
    first_day = serializers.DateField(allow_null=True, help_text="Null for all time.")
    last_day = serializers.DateField(allow_null=True)
    rule = PointsRuleSerializer()
    count = serializers.IntegerField()
    results = StandingSerializer(many=True)
    me = OwnStandingSerializer(allow_null=True)
    neighbours = StandingSerializer(many=True, help_text="The caller and two on either side.")


class StandingsView(PublicView):
    @extend_schema(parameters=[StandingsQuerySerializer], responses=StandingsSerializer)
    def get(self, request: Request) -> Response:
        """Players by points over a week (from Monday), a month or all time."""
        query = StandingsQuerySerializer().run_validation(request.query_params)
        variant = query.get("variant") or next(iter(daily_variants() or VARIANTS))
        period, day = Period(query["period"]), read_day(query["date"])
        name = standings.ladder_name(variant, period, day)
        ladder = standings.standings(name, chosen_league(query, self.visitor))
        first_day, last_day = period.span(day) or (None, None)

        me, neighbours = None, []
        if self.visitor and (own := self.visitor.standings.filter(ladder=name).first()):
            rank = ladder.rank_of(own)
            figures = {field: getattr(own, field) for field in ladder.order.shown}
            me = {"rank": rank, "username": str(self.visitor), **figures, "listed": own.listed}
            neighbours = ladder.around(own, rank)
        return Response(
            {
                "variant": variant,
                "variants": daily_variants(),
                "period": period,
                "first_day": first_day,
                "last_day": last_day,
                "rule": {
                    "win_points": standings.WIN_POINTS,
                    "bonus_under_ms": standings.BONUS_UNDER_MS,
                    "ms_per_bonus_point": standings.MS_PER_BONUS_POINT,
                },
                "count": ladder.count,
                "results": ladder.places(page_slice(query)),
                "me": me,
                "neighbours": neighbours,
            }
        )
