from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.access import ResultsView
from accounts.models import Player
from config.base.api.paging import page_slice
from config.base.errors import Refusal
from daily.api.dates import read_day
from daily.api.league_filter import RankingQuerySerializer, chosen_league
from daily.boards import daily_variants
from daily.leagues import scoring, tables
from daily.leagues.membership import names_in
from daily.models import League
from daily.rankings import standings
from daily.rankings.ladder import NEIGHBOURS_EACH_SIDE
from daily.rankings.standings import Period
from games.rules import VARIANTS

ALL = "all"


class StandingsQuerySerializer(RankingQuerySerializer):
    variant = serializers.ChoiceField(
        [*VARIANTS, ALL],
        required=False,
        help_text=f"By default, the league's or the leading one. `{ALL}` needs a league, "
        "and adds up the variants that it counts.",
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
    variant = serializers.ChoiceField([*VARIANTS, ALL])
    variants = serializers.ListField(
        child=serializers.ChoiceField(list(VARIANTS)), help_text="Those that have a daily board."
    )
    period = serializers.ChoiceField(Period.values)
    first_day = serializers.DateField(allow_null=True, help_text="Null for all time.")
    last_day = serializers.DateField(allow_null=True)
    scoring = serializers.ChoiceField(League.Scoring.values, help_text="A league's, else `time`.")
    rule = PointsRuleSerializer(help_text="That of `time` scoring.")
    count = serializers.IntegerField()
    results = StandingSerializer(many=True)
    me = OwnStandingSerializer(allow_null=True)
    neighbours = StandingSerializer(many=True, help_text="The caller and two on either side.")


class StandingsView(ResultsView):
    @extend_schema(parameters=[StandingsQuerySerializer], responses=StandingsSerializer)
    def get(self, request: Request) -> Response:
        """Players by points over a week (from Monday), a month or all time."""
        query = StandingsQuerySerializer().run_validation(request.query_params)
        period, day = Period(query["period"]), read_day(query["date"])
        league = chosen_league(query, self.visitor)
        leading = next(iter(daily_variants() or VARIANTS))
        variant = query.get("variant") or (league and league.variant) or leading
        if league:
            variants = scoring.counted_variants(league) if variant == ALL else [variant]
            table = tables.table(league, period, day, variants, names_in(league))
            places = _league_places(table, page_slice(query), self.visitor)
        elif variant == ALL:
            raise Refusal("invalid_request", f"variant: `{ALL}` needs a league.")
        else:
            name = standings.ladder_name(variant, period, day)
            places = _public_places(name, page_slice(query), self.visitor)
        first_day, last_day = period.span(day) or (None, None)
        return Response(
            {
                "variant": variant,
                "variants": daily_variants(),
                "period": period,
                "first_day": first_day,
                "last_day": last_day,
                "scoring": league.scoring if league else League.Scoring.TIME,
                "rule": {
                    "win_points": standings.WIN_POINTS,
                    "bonus_under_ms": standings.BONUS_UNDER_MS,
                    "ms_per_bonus_point": standings.MS_PER_BONUS_POINT,
                },
                **places,
            }
        )


def _public_places(name: str, page: slice, visitor: Player | None) -> dict[str, Any]:
    ladder = standings.standings(name)
    me, neighbours = None, []
    if visitor and (own := visitor.standings.filter(ladder=name).first()):
        rank = ladder.rank_of(own)
        figures = {field: getattr(own, field) for field in ladder.order.shown}
        me = {"rank": rank, "username": str(visitor), **figures, "listed": own.listed}
        neighbours = ladder.around(own, rank)
    return {
        "count": ladder.count,
        "results": ladder.places(page),
        "me": me,
        "neighbours": neighbours,
    }


def _league_places(
    table: dict[int, tables.Place], page: slice, visitor: Player | None
) -> dict[str, Any]:
    rows = list(table.values())
    me, neighbours = None, []
    if visitor and visitor.pk in table:
        index = list(table).index(visitor.pk)
        me = {**rows[index], "listed": visitor.listed}
        neighbours = rows[max(0, index - NEIGHBOURS_EACH_SIDE) : index + 1 + NEIGHBOURS_EACH_SIDE]
    return {"count": len(rows), "results": rows[page], "me": me, "neighbours": neighbours}
