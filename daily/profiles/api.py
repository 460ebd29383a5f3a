"""A player's public profile, and the daily boards' part of their data download."""

from dataclasses import asdict
from typing import Any

from django.db.models import F
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import ResultsView
from accounts.models import Player
from accounts.names import can_be_looked_up
from config.base.errors import not_found
from daily import days
from daily.leagues.games import given_by
from daily.models import Entry
from daily.profiles.streaks import DAYS_FOR, counting_wins, medals_of, streak_of
from daily.results import DOUBTED
from games.play.api import BoardNameSerializer


class StreakSerializer(serializers.Serializer[Any]):
    current = serializers.IntegerField()
    best = serializers.IntegerField()
    won_today = serializers.BooleanField()


def streak_json(visitor: Player | None) -> dict[str, Any] | None:
    return asdict(streak_of(visitor)) if visitor and visitor.user_id else None


RECENT_RESULTS = 8


class MonthWonSerializer(serializers.Serializer[Any]):
    month = serializers.CharField(help_text="Such as 2027-01.")
    days_won = serializers.IntegerField()
    medal = serializers.ChoiceField(list(DAYS_FOR), allow_null=True)


class PublicResultSerializer(BoardNameSerializer):
    state = serializers.ChoiceField([state for state in Entry.State.values if state not in DOUBTED])
    how_far = serializers.IntegerField()
    elapsed_ms = serializers.IntegerField(allow_null=True, help_text="Null unless it is won.")


class PlayerProfileSerializer(serializers.Serializer[Any]):
    username = serializers.CharField()
    joined = serializers.CharField(help_text="The month, such as 2027-01.")
    streak = StreakSerializer()
    boards_won = serializers.IntegerField(help_text="Wins that count for a streak.")
    medals = MonthWonSerializer(many=True, help_text="The months that earned one, latest first.")
    recent = PublicResultSerializer(many=True, help_text="Latest first.")


class PlayerProfileView(ResultsView):
    @extend_schema(responses=PlayerProfileSerializer)
    def get(self, request: Request, username: str) -> Response:
        """Medals, streak and recent results. Who stays off public boards sees only their own."""
        named = Player.objects.filter(user__username=username, user__is_active=True)
        player = named.select_related("user").first() if can_be_looked_up(username) else None
        if not player or not player.user or not (player.listed or player == self.visitor):
            raise not_found("No player of this name has a public profile.")
        return Response(
            {
                "username": username,
                "joined": f"{days.day_of(player.user.date_joined):%Y-%m}",
                "streak": streak_json(player),
                "boards_won": counting_wins(player).count(),
                "medals": [asdict(month) for month in medals_of(player)],
                "recent": _recent_results(player),
            }
        )


def _recent_results(player: Player) -> list[dict[str, Any]]:
    entries = player.entries.exclude(state__in=DOUBTED).order_by("-board__date", "-pk")
    latest = entries.select_related("board").annotate(how_far=F("game__furthest"))
    return [
        {
            "date": entry.board.date,
            "variant": entry.board.variant,
            "state": entry.state,
            "how_far": entry.how_far,
            "elapsed_ms": entry.elapsed_ms if entry.finished_at else None,
        }
        for entry in latest[:RECENT_RESULTS]
    ]


def player_data(player: Player) -> dict[str, Any]:
    """Holds dates and UUIDs, so it needs Django's JSON encoder."""
    entries = player.entries.order_by("board__date", "board__variant").values(
        *("game_id", "state", "finished_at", "elapsed_ms", "moves", "undos", "breaks", "assisted"),
        *("points", "late", "revealed", "resigned", "too_fast", "approved", "disqualified_for"),
        "reached",
        date=F("board__date"),
        variant=F("board__variant"),
    )
    standings = player.standings.order_by("ladder").values("ladder", "points", "wins", "total_ms")
    leagues = player.memberships.order_by("pk").values("joined_at", name=F("league__name"))
    return {
        "daily_entries": list(entries),
        "standings": list(standings),
        "streak": asdict(streak_of(player)),
        "streak_repairs": list(player.repairs.order_by("date").values_list("date", flat=True)),
        "leagues": list(leagues),
        "reactions": given_by(player),
        "medals": [asdict(month) for month in medals_of(player)],
    }


urlpatterns = [
    path("players/<str:username>", PlayerProfileView.as_view()),
]
