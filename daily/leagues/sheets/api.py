"""The routes by which a league's results leave the site."""

from uuid import UUID

from django.http import StreamingHttpResponse
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request

from accounts.access import MemberView, ResultsView, check_sees_results
from accounts.models import Player
from config.base.api import ReplySerializer, endpoint
from config.base.live import topics
from daily.days import ONE_DAY, OwnDays, read_day
from daily.leagues import tables
from daily.leagues.api import LeagueSerializer, with_members
from daily.leagues.membership import own_league
from daily.leagues.models import League
from daily.leagues.seasons import schedule, table
from daily.leagues.sheets import sheets, wall
from daily.leagues.sheets.sheets import Sheet
from daily.leagues.tables import ONE_WEEK, Week
from daily.rankings.export import csv_download

as_csv = extend_schema(responses={(200, "text/csv"): OpenApiTypes.STR})
WALL_PACE_SECONDS = 3


class SheetPlaceSerializer(ReplySerializer):
    rank = serializers.IntegerField()
    username = serializers.CharField(
        allow_null=True, help_text="Null if they stay off public boards, or deleted their account."
    )
    points = serializers.IntegerField()


class SheetSerializer(ReplySerializer):
    period = serializers.ChoiceField(["day", "week", "season"])
    name = serializers.CharField(help_text="A season's. Otherwise empty.")
    first_day = serializers.DateField()
    last_day = serializers.DateField()
    is_final = serializers.BooleanField(help_text="Its last board has closed.")
    places = SheetPlaceSerializer(many=True, help_text="Those who have points, best first.")


class DaySheetView(MemberView):
    @endpoint(SheetSerializer)
    def get(self, request: Request, id: UUID, date: str) -> Sheet:
        """A day's results, fit to show outside the league. Ties fall as in a season."""
        return sheets.of_day(own_league(self.player, id), read_day(date, OwnDays(self.player)))


class WeekSheetView(MemberView):
    @endpoint(SheetSerializer)
    def get(self, request: Request, id: UUID, date: str) -> Sheet:
        """The results of the week around a day, fit to show outside the league."""
        league = own_league(self.player, id)
        return sheets.of_week(league, Week.around(read_day(date, OwnDays(self.player))))


class SeasonSheetView(MemberView):
    @endpoint(SheetSerializer)
    def get(self, request: Request, id: UUID, season: UUID) -> Sheet:
        """A season's results, fit to show outside the league."""
        return sheets.of_season(schedule.find(own_league(self.player, id), season))


class DayCsvView(MemberView):
    @as_csv
    def get(self, request: Request, id: UUID, date: str) -> StreamingHttpResponse:
        """Every member's points, ranked wins and their time or moves on a day, as CSV."""
        league, day = own_league(self.player, id), read_day(date, OwnDays(self.player))
        lines = table.csv_rows(league, sheets.day_rows(league, day), [])
        return csv_download(lines, f"day-{day}.csv")


class WeekCsvView(MemberView):
    @as_csv
    def get(self, request: Request, id: UUID, date: str) -> StreamingHttpResponse:
        """The week around a day as CSV, with each day's points in a column."""
        league = own_league(self.player, id)
        week = Week.around(read_day(date, OwnDays(self.player)))
        dates = (week.first_day + n * ONE_DAY for n in range(ONE_WEEK.days))
        lines = [
            [row["rank"], row["username"], row["points"], *(day["points"] for day in row["days"])]
            for row in tables.week_rows(league, week)
        ]
        name = f"week-{week.first_day}.csv"
        return csv_download(iter([[*table.csv_headings(), *dates], *lines]), name)


class WallSwitchView(MemberView):
    @endpoint(LeagueSerializer)
    def put(self, request: Request, id: UUID) -> League:
        """Turn the wall link on. Doing so twice changes nothing. For organisers."""
        return with_members(wall.switch(self.player, id, is_on=True), self.player)

    @endpoint(LeagueSerializer)
    def delete(self, request: Request, id: UUID) -> League:
        """Turn the wall link off. Its code never works again. For organisers."""
        return with_members(wall.switch(self.player, id, is_on=False), self.player)


class WallSerializer(ReplySerializer):
    name = serializers.CharField(help_text="The league's.")
    sheets = SheetSerializer(many=True, help_text="The season, if any, the week and the day.")


class WallView(ResultsView):
    @endpoint(WallSerializer)
    def get(self, request: Request, code: str) -> dict[str, object]:
        """What a wall link shows. Follow it live as the topic `wall:CODE`."""
        league = wall.find(code)
        return {"name": league.name, "sheets": wall.sheets_of(league)}


def check_wall(visitor: Player | None, code: str, address: str) -> str:
    check_sees_results(visitor)
    return str(wall.find(code).pk)


topics.register("wall", check_wall, WALL_PACE_SECONDS)


urlpatterns = [
    path("leagues/<uuid:id>/days/<str:date>/sheet", DaySheetView.as_view()),
    path("leagues/<uuid:id>/days/<str:date>/csv", DayCsvView.as_view()),
    path("leagues/<uuid:id>/weeks/<str:date>/sheet", WeekSheetView.as_view()),
    path("leagues/<uuid:id>/weeks/<str:date>/csv", WeekCsvView.as_view()),
    path("leagues/<uuid:id>/seasons/<uuid:season>/sheet", SeasonSheetView.as_view()),
    path("leagues/<uuid:id>/wall", WallSwitchView.as_view()),
    path("walls/<str:code>", WallView.as_view()),
]
