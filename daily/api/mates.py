from typing import Any

from django.db.models import F
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.access import MemberView
from daily import mates
from daily.api.dates import read_day
from daily.boards import find_board
from daily.models import Entry
from games.api.progress import ProgressSerializer, progress_reply


class MateSerializer(serializers.Serializer[Any]):
    username = serializers.CharField()
    state = serializers.ChoiceField(Entry.State.values)
    furthest = serializers.IntegerField(help_text="100 for a win.")
    elapsed_ms = serializers.IntegerField(help_text="0 until it is won.")


class MatesSerializer(serializers.Serializer[Any]):
    results = MateSerializer(many=True, help_text=f"The best {mates.MOST_LISTED}.")


class MatesView(MemberView):
    @extend_schema(operation_id="daily_mates", responses=MatesSerializer)
    def get(self, request: Request, date: str, variant: str) -> Response:
        """Who in the caller's leagues has begun this board: winners by time, then by how far."""
        entries = mates.mates_entries(find_board(read_day(date), variant), self.player)
        rows = entries.values(
            "state",
            "elapsed_ms",
            username=F("player__user__username"),
            furthest=F("game__furthest"),
        )
        return Response({"results": list(rows)})


class MateProgressView(MemberView):
    @extend_schema(operation_id="daily_mate_progress", responses=ProgressSerializer)
    def get(self, request: Request, date: str, variant: str, username: str) -> Response:
        """How far a league mate had got at each moment. It shows no cards and no moves."""
        game = mates.mates_game(find_board(read_day(date), variant), self.player, username)
        return progress_reply(game, self.player)
