from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.access import ResultsView
from accounts.models import Player
from config.base.api.paging import page_slice
from daily.api.boards import BoardTimesSerializer, board_times
from daily.api.dates import read_day
from daily.api.entry_json import (
    EntrySerializer,
    PlacedEntrySerializer,
    entry_json,
    own_entries,
    placed_entry_json,
)
from daily.api.league_filter import RankingQuerySerializer, chosen_league
from daily.boards import find_board
from daily.models import Board, Entry
from daily.rankings.histogram import histogram
from daily.rankings.ladder import Place
from daily.rankings.leaderboard import leaderboard
from daily.rankings.turnout import turnout

RECENT_RESULTS = 7


class WinSerializer(serializers.Serializer[Any]):
    username = serializers.CharField()
    elapsed_ms = serializers.IntegerField()
    moves = serializers.IntegerField()
    undos = serializers.IntegerField()
    breaks = serializers.IntegerField(help_text="Their cost is in `elapsed_ms`.")


class RankedWinSerializer(WinSerializer):
    rank = serializers.IntegerField()


class AssistedWinsSerializer(serializers.Serializer[Any]):
    count = serializers.IntegerField()
    results = WinSerializer(many=True, help_text="Fastest first, and paged like the ranked wins.")


class BarSerializer(serializers.Serializer[Any]):
    from_ms = serializers.IntegerField()
    to_ms = serializers.IntegerField(allow_null=True, help_text="Exclusive. Null: all slower ones.")
    count = serializers.IntegerField()


class TurnoutSerializer(serializers.Serializer[Any]):
    how_far = serializers.IntegerField()
    count = serializers.IntegerField(help_text="Those who got at least this far before the close.")


class LeaderboardSerializer(serializers.Serializer[Any]):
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
    @extend_schema(parameters=[RankingQuerySerializer], responses=LeaderboardSerializer)
    def get(self, request: Request, date: str, variant: str) -> Response:
        """A board's unassisted wins by time, then fewer moves, then earlier finish."""
        query = RankingQuerySerializer().run_validation(request.query_params)
        board = find_board(read_day(date), variant)
        league = chosen_league(query, self.visitor)
        ranked = leaderboard(board, Entry.State.RANKED, league)
        assisted = leaderboard(board, Entry.State.ASSISTED, league)
        page = page_slice(query)

        recent = _latest_entries(self.visitor, board)
        entry = recent.pop(0) if recent and recent[0].board == board else None
        me = placed_entry_json(entry, ranked) if entry else None
        neighbours = ranked.around(entry, me["rank"]) if entry and me and me["rank"] else []
        reach = turnout(board, league)
        return Response(
            {
                "board": board_times(board),
                "count": ranked.count,
                "results": ranked.places(page),
                "me": me,
                "neighbours": neighbours,
                "histogram": histogram(ranked.bands),
                "assisted": {
                    "count": assisted.count,
                    "results": _without_ranks(assisted.places(page)),
                },
                "started": reach.pop(0),
                "turnout": [{"how_far": far, "count": count} for far, count in reach.items()],
                "recent": [entry_json(earlier) for earlier in recent[:RECENT_RESULTS]],
            }
        )


def _latest_entries(visitor: Player | None, board: Board) -> list[Entry]:
    entries = own_entries(visitor).filter(board__variant=board.variant, board__date__lte=board.date)
    return list(entries.order_by("-board__date")[: RECENT_RESULTS + 1])


def _without_ranks(places: list[Place]) -> list[Place]:
    return [{name: value for name, value in place.items() if name != "rank"} for place in places]
