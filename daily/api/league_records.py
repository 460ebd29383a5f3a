"""A league's weeks, champions and head-to-head records."""

from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.access import MemberView
from config.base.errors import not_found
from daily import days
from daily.api.dates import read_day
from daily.leagues import head_to_head, weeks
from daily.leagues.membership import own_league
from daily.leagues.weeks import Week

WEEKS_A_PAGE = 4


class WeekCellSerializer(serializers.Serializer[Any]):
    points = serializers.IntegerField()
    how_far = serializers.IntegerField(
        allow_null=True, help_text="The day's best before the close. Null if not played."
    )


class WeekRowSerializer(serializers.Serializer[Any]):
    username = serializers.CharField()
    rank = serializers.IntegerField(allow_null=True, help_text="Null without points.")
    points = serializers.IntegerField()
    days = WeekCellSerializer(many=True, help_text="Seven, from Monday.")


class LeagueWeekSerializer(serializers.Serializer[Any]):
    first_day = serializers.DateField()
    last_day = serializers.DateField()
    founded = serializers.DateField(help_text="The league's first day.")
    is_over = serializers.BooleanField(help_text="Its last boards have closed.")
    members = WeekRowSerializer(many=True, help_text="All who had joined by its end, best first.")


class LeagueWeekView(MemberView):
    @extend_schema(operation_id="leagues_week", responses=LeagueWeekSerializer)
    def get(self, request: Request, id: UUID, date: str) -> Response:
        """The week around a day, from Monday, by the league's scoring."""
        league, week = own_league(self.player, id), Week.around(read_day(date))
        if week.first_day > days.today():
            raise not_found(f"The week of {week.first_day} has not begun yet.")
        return Response(
            {
                "first_day": week.first_day,
                "last_day": week.last_day,
                "founded": days.day_of(league.created_at),
                "is_over": week.is_over,
                "members": weeks.grid(league, week),
            }
        )


class ChampionsQuerySerializer(serializers.Serializer[Any]):
    page = serializers.IntegerField(
        min_value=1, max_value=10_000, default=1, help_text=f"A page has {WEEKS_A_PAGE} weeks."
    )


class TitleSerializer(serializers.Serializer[Any]):
    first_day = serializers.DateField()
    champions = serializers.ListField(
        child=serializers.CharField(), help_text="Several if they tied; none if nobody scored."
    )
    points = serializers.IntegerField()


class ChampionsSerializer(serializers.Serializer[Any]):
    count = serializers.IntegerField(help_text="The league's weeks that are over, on all pages.")
    results = TitleSerializer(many=True, help_text="Latest first.")


class ChampionsView(MemberView):
    @extend_schema(parameters=[ChampionsQuerySerializer], responses=ChampionsSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        """Who had the most points in each week since the league began."""
        league = own_league(self.player, id)
        page = ChampionsQuerySerializer().run_validation(request.query_params)["page"]
        mondays = weeks.finished_weeks(league)
        shown = mondays[(page - 1) * WEEKS_A_PAGE : page * WEEKS_A_PAGE]
        titles = [
            {
                "first_day": week.first_day,
                "champions": [place["username"] for place in best],
                "points": best[0]["points"] if best else 0,
            }
            for week, best in weeks.champions(league, list(map(Week.around, shown))).items()
        ]
        return Response({"count": len(mondays), "results": titles})


class RivalrySerializer(serializers.Serializer[Any]):
    username = serializers.CharField()
    won = serializers.IntegerField(help_text="Boards on which the caller did better.")
    drawn = serializers.IntegerField()
    lost = serializers.IntegerField()


class HeadToHeadSerializer(serializers.Serializer[Any]):
    days = serializers.IntegerField(help_text="How far back the records go.")
    results = RivalrySerializer(many=True, help_text="Most boards in common first.")


class HeadToHeadView(MemberView):
    @extend_schema(responses=HeadToHeadSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        """The caller's record against each member, on the recent boards that both played."""
        records = head_to_head.records(own_league(self.player, id), self.player)
        return Response({"days": head_to_head.DAYS, "results": records})
