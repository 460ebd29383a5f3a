"""The routes for a board's leaderboard and the standings."""

from functools import cache, partial
from typing import Any

from django.urls import path
from django.utils.translation import gettext
from rest_framework import serializers
from rest_framework.request import Request

from accounts.access import ResultsView
from accounts.models import Player
from config.base.api import ReplySerializer, endpoint
from config.base.bursts import shared
from config.base.errors import ApiError
from config.base.fields import PageQuerySerializer, page_slice
from daily.boards.api import (
    BoardTimesSerializer,
    EntrySerializer,
    PlacedEntrySerializer,
    ZoneQuerySerializer,
    latest_entries,
    with_own_times,
    with_rank,
)
from daily.boards.store import daily_variants, read_board
from daily.days import OwnDays, read_day
from daily.leagues import scoring, tables
from daily.leagues.membership import names_in, own_league
from daily.leagues.models import League
from daily.models import Board, Entry
from daily.rankings import standings
from daily.rankings.leaderboard import histogram, leaderboard, turnout
from daily.rankings.ranks import NEIGHBOURS_EACH_SIDE, Place, Ranking, Row
from daily.rankings.standings import Period
from games.rules import VARIANTS

RECENT_RESULTS = 7
ALL = "all"
POINTS_RULE = {
    "win_points": standings.WIN_POINTS,
    "bonus_under_ms": standings.BONUS_UNDER_MS,
    "ms_per_bonus_point": standings.MS_PER_BONUS_POINT,
}


class RankingQuerySerializer(PageQuerySerializer, ZoneQuerySerializer):
    league = serializers.UUIDField(required=False, help_text="One of the caller's leagues.")


def chosen_league(query: dict[str, Any], visitor: Player | None) -> League | None:
    if "league" not in query:
        return None
    if visitor is None or visitor.user_id is None:
        raise ApiError("not_authenticated", gettext("Log in to see a league."), 401)
    return own_league(visitor, query["league"])


class WinSerializer(ReplySerializer):
    username = serializers.CharField(source="player.user.username")
    elapsed_ms = serializers.IntegerField()
    moves = serializers.IntegerField()
    undos = serializers.IntegerField()
    breaks = serializers.IntegerField(help_text="Their cost is in `elapsed_ms`.")


class RankedWinSerializer(WinSerializer):
    rank = serializers.IntegerField()


class AssistedWinsSerializer(ReplySerializer):
    count = serializers.IntegerField()
    results = WinSerializer(many=True, help_text="Fastest first, and paged like the ranked wins.")


class BarSerializer(ReplySerializer):
    from_ms = serializers.IntegerField()
    to_ms = serializers.IntegerField(allow_null=True, help_text="Exclusive. Null: all slower ones.")
    count = serializers.IntegerField()


class TurnoutSerializer(ReplySerializer):
    how_far = serializers.IntegerField()
    count = serializers.IntegerField(help_text="Those who got at least this far before the close.")


class LeaderboardSerializer(ReplySerializer):
    board = BoardTimesSerializer()
    count = serializers.IntegerField(help_text="Ranked wins, on all pages.")
    results = RankedWinSerializer(many=True)
    me = PlacedEntrySerializer(allow_null=True)
    neighbours = RankedWinSerializer(many=True, help_text="The caller and two on either side.")
    histogram = BarSerializer(many=True)
    assisted = AssistedWinsSerializer()
    started = serializers.IntegerField(help_text="Games begun on the day, and not disqualified.")
    turnout = TurnoutSerializer(many=True, help_text="For 25, 50, 75 and 100.")
    recent = EntrySerializer(many=True, help_text="The caller's last entries in this variant.")


class LeaderboardView(ResultsView):
    @endpoint(LeaderboardSerializer, query=RankingQuerySerializer)
    def get(
        self, request: Request, date: str, variant: str, query: dict[str, Any]
    ) -> dict[str, object]:
        """A board's unassisted wins by time, then fewer moves, then earlier finish."""
        own_days = OwnDays(self.visitor, query["time_zone"])
        board = read_board(date, variant, own_days)
        league = chosen_league(query, self.visitor)
        page = page_slice(query)
        recent = latest_entries(self.visitor, board, RECENT_RESULTS + 1)
        me = recent.pop(0) if recent and recent[0].board == board else None

        ranked = cache(partial(leaderboard, board, Entry.State.RANKED, league))

        def read() -> dict[str, Any]:
            return _lists(board, league, ranked(), page)

        lists = read() if league else shared(f"leaderboard:{board.pk}:{page}", read)
        lists["neighbours"] = []
        if me and me.state == Entry.State.RANKED:
            rank = with_rank(me, ranked()).rank or 0
            lists |= _with_own_place(ranked(), me, rank, page, lists["results"])
            lists["histogram"] = histogram(ranked().bands)
        elif me and me.state == Entry.State.ASSISTED and not league:
            lists["assisted"] = _assisted_wins(board, league, page)
        return {
            "board": with_own_times(board, own_days, me),
            "me": me,
            "recent": recent[:RECENT_RESULTS],
            **lists,
        }


def _lists(board: Board, league: League | None, ranked: Ranking, page: slice) -> dict[str, Any]:
    """What every reader of a leaderboard's page sees alike."""
    counts = turnout(board, league)
    return {
        "count": ranked.count,
        "results": ranked.places(page),
        "histogram": histogram(ranked.bands),
        "assisted": _assisted_wins(board, league, page),
        "started": counts.pop(0),
        "turnout": [{"how_far": far, "count": count} for far, count in counts.items()],
    }


def _assisted_wins(board: Board, league: League | None, page: slice) -> dict[str, Any]:
    assisted = leaderboard(board, Entry.State.ASSISTED, league)
    return {"count": assisted.count, "results": assisted.places(page)}


def _with_own_place(
    ranking: Ranking, own: Row, rank: int, page: slice, results: list[Place]
) -> dict[str, Any]:
    """A shared page of `results` is read again if it does not show the caller as they are now."""
    figures = {field: getattr(own, field) for field in ranking.order.shown} | {"rank": rank}
    wanted = [figures] if ranking.shows(own) and page.start < rank <= page.stop else []
    found = [place for place in results if place["player_id"] == own.player_id]
    if [{field: place[field] for field in figures} for place in found] != wanted:
        results = ranking.places(page)
    return {"count": ranking.count, "results": results, "neighbours": ranking.around(own, rank)}


class StandingsQuerySerializer(RankingQuerySerializer):
    variant = serializers.ChoiceField(
        [*VARIANTS, ALL],
        required=False,
        help_text=f"By default, the league's or the leading one. `{ALL}` needs a league, "
        "and adds up the variants that it counts.",
    )
    period = serializers.ChoiceField(Period.values, default=Period.WEEK.value)
    date = serializers.CharField(default="today", help_text="Any day of the week or month.")


class StandingSerializer(ReplySerializer):
    rank = serializers.IntegerField()
    username = serializers.CharField()
    points = serializers.IntegerField()
    wins = serializers.IntegerField()
    total_ms = serializers.IntegerField(help_text="The sum of their times, which breaks ties.")


class OwnStandingSerializer(StandingSerializer):
    listed = serializers.BooleanField(help_text="False if the player stays off public boards.")


class PointsRuleSerializer(ReplySerializer):
    """A ranked win earns win_points, and one more for each full ms_per_bonus_point by which
    its time is under bonus_under_ms."""

    win_points = serializers.IntegerField()
    bonus_under_ms = serializers.IntegerField()
    ms_per_bonus_point = serializers.IntegerField()


class StandingsSerializer(ReplySerializer):
    variant = serializers.ChoiceField([*VARIANTS, ALL])
    variants = serializers.ListField(
        child=serializers.ChoiceField(list(VARIANTS)),
        help_text="Those that have a daily board, and that the league counts if there is one.",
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
    @endpoint(StandingsSerializer, query=StandingsQuerySerializer)
    def get(self, request: Request, query: dict[str, Any]) -> dict[str, object]:
        """Players by points over a week (from Monday), a month or all time."""
        period = Period(query["period"])
        day = read_day(query["date"], OwnDays(self.visitor, query["time_zone"]))
        league = chosen_league(query, self.visitor)
        leading = next(iter(daily_variants() or VARIANTS))
        variant = query.get("variant") or (league and league.variant) or leading
        counted = scoring.counted_variants(league) if league else list(VARIANTS)
        if league:
            variants = [one for one in counted if variant in (one, ALL)]
            table = tables.table(league, period, day, variants, names_in(league))
            places = _league_places(table, page_slice(query), self.visitor)
        elif variant == ALL:
            raise ApiError(
                "invalid_request",
                "variant: " + gettext("`%(value)s` needs a league.") % {"value": ALL},
            )
        else:
            name = standings.ranking_name(variant, period, day)
            places = _public_places(name, page_slice(query), self.visitor)
        first_day, last_day = period.span(day) or (None, None)
        return {
            "variant": variant,
            "variants": [one for one in daily_variants() if one in counted],
            "period": period,
            "first_day": first_day,
            "last_day": last_day,
            "scoring": league.scoring if league else League.Scoring.TIME,
            "rule": POINTS_RULE,
            **places,
        }


def _public_places(name: str, page: slice, visitor: Player | None) -> dict[str, Any]:
    ranking = cache(partial(standings.standings, name))

    def read() -> dict[str, Any]:
        return {"count": ranking().count, "results": ranking().places(page)}

    lists: dict[str, Any] = shared(f"standings:{name}:{page}", read)
    lists = lists | {"me": None, "neighbours": []}
    if visitor and visitor.user and (own := visitor.standings.filter(ladder=name).first()):
        rank = ranking().rank_of(own)
        figures = {field: getattr(own, field) for field in ranking().order.shown}
        me = {"rank": rank, "username": visitor.user.username, **figures, "listed": own.listed}
        lists |= _with_own_place(ranking(), own, rank, page, lists["results"]) | {"me": me}
    return lists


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


urlpatterns = [
    path("daily/<str:date>/<str:variant>/leaderboard", LeaderboardView.as_view()),
    path("standings", StandingsView.as_view()),
]
