"""The routes of a league's seasons."""

from datetime import date
from typing import Any
from uuid import UUID

from django.http import StreamingHttpResponse
from django.urls import path
from django.utils.translation import gettext
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request

from accounts.access import MemberView
from config.base import fields
from config.base.api import ReplySerializer, endpoint
from config.base.errors import not_found
from config.base.rate_limits import RateLimit
from config.base.text import validate_line
from daily import days
from daily.boards.api import annotate
from daily.leagues import scores
from daily.leagues.api import COUNTED_VARIANT
from daily.leagues.membership import own_league
from daily.leagues.models import LEAGUE_NAME_LENGTH, League, Season
from daily.leagues.seasons import schedule, table
from daily.leagues.seasons.closing import close_due
from daily.leagues.seasons.table import Tie
from daily.rankings.export import csv_download
from games.rules import VARIANTS

# Limited because new days make the next reader add up the whole season again.
CHANGES = RateLimit("changes to seasons", 30)
BEST_DAYS = "Only each member's best that many days count. Null if all do."
REPEATS = "Each month after it gets a season by itself. The newest of them takes over this flag."


class DayField(serializers.DateField):
    def to_internal_value(self, value: Any) -> date:
        is_iso = isinstance(value, str) and days.ISO_DATE.fullmatch(value)
        day = super().to_internal_value(value if is_iso else "")
        if day.year not in days.YEARS:
            raise serializers.ValidationError(
                gettext("The year %(year)s has no boards.") % {"year": day.year}
            )
        return day


class SeasonPlanSerializer(serializers.Serializer[Any]):
    name = fields.Text(max_length=LEAGUE_NAME_LENGTH)
    first_day = DayField()
    last_day = DayField()
    best_days = fields.Integer(min_value=1, required=False, allow_null=True, help_text=BEST_DAYS)
    repeats = fields.Boolean(required=False, help_text=REPEATS)

    def validate_name(self, name: str) -> str:
        validate_line(name)
        return name


class SeasonSummarySerializer(ReplySerializer):
    id = serializers.UUIDField()
    name = serializers.CharField(help_text="Such as 2027-01, for one named for its month.")
    first_day = serializers.DateField()
    last_day = serializers.DateField()
    best_days = serializers.IntegerField(allow_null=True, help_text=BEST_DAYS)
    repeats = serializers.BooleanField(help_text=REPEATS)
    is_over = serializers.BooleanField(help_text="Its last board has closed.")


class SeasonListSerializer(ReplySerializer):
    results = SeasonSummarySerializer(many=True, help_text="Latest first.")


class SeasonRowSerializer(ReplySerializer):
    rank = serializers.IntegerField()
    username = serializers.CharField(allow_null=True, help_text="Null for a deleted account.")
    has_profile = serializers.BooleanField()
    points = serializers.IntegerField(source="score.points")
    wins = serializers.IntegerField(source="score.wins", help_text="Ranked, on days that count.")
    effort = serializers.IntegerField(
        source="score.effort",
        help_text="The total milliseconds of those wins, or their moves with `moves` scoring.",
    )
    days_scored = serializers.IntegerField(help_text="Days with points, whether or not they count.")
    tie = serializers.ChoiceField(
        [tie.value for tie in Tie],
        allow_null=True,
        help_text="If the row above has the same points: what put it ahead, or `shared`.",
    )


class SeasonSerializer(SeasonSummarySerializer):
    scoring = serializers.ChoiceField(League.Scoring.values, source="rules.scoring")
    variant = serializers.ChoiceField(
        list(VARIANTS), source="rules.variant", allow_null=True, help_text=COUNTED_VARIANT
    )
    champions = serializers.ListField(
        child=serializers.CharField(allow_null=True),
        help_text="Empty until it is over, and if nobody scored.",
    )
    table = SeasonRowSerializer(many=True, help_text="Every member, best first.")


def with_table(season: Season) -> Season:
    """The subject of SeasonSerializer."""
    rows = table.rows_of(season)
    champions = [row.username for row in table.champions_of(season, rows)]
    return annotate(season, rules=table.rules_of(season), table=rows, champions=champions)


class SeasonsView(MemberView):
    @endpoint(SeasonListSerializer, operation_id="leagues_seasons_list")
    def get(self, request: Request, id: UUID) -> dict[str, object]:
        """A league's seasons: past, running and to come."""
        league = own_league(self.player, id)
        close_due(id)
        return {"results": league.seasons.order_by("-first_day")}

    @endpoint({201: SeasonSerializer}, body=SeasonPlanSerializer)
    def post(self, request: Request, id: UUID, body: dict[str, Any]) -> Season:
        """Make a season, which may begin in the past. For the owner and organisers."""
        CHANGES.spend(self.player.pk)
        return with_table(schedule.create(self.player, id, **body))


class SeasonView(MemberView):
    @endpoint(SeasonSerializer)
    def get(self, request: Request, id: UUID, season: UUID) -> Season:
        """A season and its table."""
        return with_table(schedule.find(own_league(self.player, id), season))

    @endpoint(SeasonSerializer, body=SeasonPlanSerializer)
    def patch(self, request: Request, id: UUID, season: UUID, body: dict[str, Any]) -> Season:
        """For the owner and organisers. Once it is over, only `name` and `repeats` can change."""
        CHANGES.spend(self.player.pk)
        return with_table(schedule.change(self.player, id, season, **body))

    @endpoint({204: None})
    def delete(self, request: Request, id: UUID, season: UUID) -> None:
        """Delete a season and its table. For the owner and organisers."""
        schedule.delete(self.player, id, season)


class SeasonDaySerializer(ReplySerializer):
    date = serializers.DateField()
    points = serializers.IntegerField()
    counts = serializers.BooleanField(help_text="It is among the member's best days.")


class SeasonDaysSerializer(ReplySerializer):
    results = SeasonDaySerializer(many=True, help_text="The days with points, earliest first.")


class SeasonMemberView(MemberView):
    @endpoint(SeasonDaysSerializer)
    def get(self, request: Request, id: UUID, season: UUID, username: str) -> dict[str, object]:
        """Which of one member's days count."""
        found = schedule.find(own_league(self.player, id), season)
        row = next((row for row in table.rows_of(found) if row.username == username), None)
        if row is None:
            raise not_found(gettext("The season has no member of this name."))
        counted = table.counted_days(found, row)
        results = [
            {"date": day, "points": scores.points_of(score), "counts": index in counted}
            for index, (day, score) in enumerate(zip(table.dates_of(found), row.days, strict=True))
            if score
        ]
        return {"results": results}


class SeasonCsvView(MemberView):
    @extend_schema(responses={(200, "text/csv"): OpenApiTypes.STR})
    def get(self, request: Request, id: UUID, season: UUID) -> StreamingHttpResponse:
        """The table as CSV, with each day's points in a column, whether or not the day counts."""
        found = schedule.find(own_league(self.player, id), season)
        name = f"season-{found.first_day}-to-{found.last_day}.csv"
        lines = table.csv_rows(table.rules_of(found), table.rows_of(found), table.dates_of(found))
        return csv_download(lines, name)


urlpatterns = [
    path("leagues/<uuid:id>/seasons", SeasonsView.as_view()),
    path("leagues/<uuid:id>/seasons/<uuid:season>", SeasonView.as_view()),
    path("leagues/<uuid:id>/seasons/<uuid:season>/csv", SeasonCsvView.as_view()),
    path(
        "leagues/<uuid:id>/seasons/<uuid:season>/members/<str:username>",
        SeasonMemberView.as_view(),
    ),
]
