"""A player's public profile, and the daily boards' part of their data download."""

from dataclasses import asdict
from typing import Any

from django.db.models import Case, F, When
from django.urls import path
from django.utils.translation import gettext
from rest_framework import serializers
from rest_framework.request import Request

from accounts.access import ResultsView
from accounts.models import Player
from accounts.names import can_be_looked_up
from config.base.api import ReplySerializer, endpoint
from config.base.errors import not_found
from daily import days
from daily.leagues.models import Reaction
from daily.models import Entry
from daily.profiles.streaks import MEDAL_DAYS, counting_wins, medals_of, streak_of
from daily.results import DOUBTED
from games.rules import VARIANTS

RECENT_RESULTS = 8


class StreakSerializer(ReplySerializer):
    current = serializers.IntegerField()
    best = serializers.IntegerField()
    won_today = serializers.BooleanField()


class RescueSerializer(ReplySerializer):
    date = serializers.DateField()
    game = serializers.UUIDField()
    closes_at = serializers.DateTimeField(help_text="The game's deadline.")


class OwnStreakSerializer(StreakSerializer):
    rescue = RescueSerializer(
        allow_null=True,
        help_text="An unfinished game of yesterday. `current` is lost unless it is won in time.",
    )


class MonthWonSerializer(ReplySerializer):
    month = serializers.CharField(help_text="Such as 2027-01.")
    days_won = serializers.IntegerField()
    medal = serializers.ChoiceField(list(MEDAL_DAYS), allow_null=True)


class BoardResultSerializer(ReplySerializer):
    date = serializers.DateField(source="board.date")
    variant = serializers.ChoiceField(list(VARIANTS), source="board.variant")

    def get_elapsed_ms(self, entry: Entry) -> int | None:
        return entry.elapsed_ms if entry.won else None


class PublicResultSerializer(BoardResultSerializer):
    state = serializers.ChoiceField([state for state in Entry.State.values if state not in DOUBTED])
    how_far = serializers.IntegerField()
    elapsed_ms = serializers.IntegerField(allow_null=True, help_text="Null unless it is won.")


class PlayerProfileSerializer(ReplySerializer):
    username = serializers.CharField()
    joined = serializers.CharField(help_text="The month, such as 2027-01.")
    streak = StreakSerializer()
    boards_won = serializers.IntegerField(help_text="Wins that count for a streak.")
    medals = MonthWonSerializer(many=True, help_text="The months that earned one, latest first.")
    recent = PublicResultSerializer(many=True, help_text="Latest first.")


class PlayerProfileView(ResultsView):
    @endpoint(PlayerProfileSerializer)
    def get(self, request: Request, username: str) -> dict[str, object]:
        """Medals, streak and recent results. Who stays off public boards sees only their own."""
        named = Player.objects.filter(user__username=username, user__is_active=True)
        player = named.select_related("user").first() if can_be_looked_up(username) else None
        if not player or not player.user or not (player.listed or player == self.visitor):
            raise not_found(gettext("No player of this name has a public profile."))
        entries = player.entries.exclude(state__in=DOUBTED).order_by("-board__date", "-pk")
        how_far = Case(When(late=False, then="reached"), default="game__furthest")
        latest = entries.select_related("board").annotate(how_far=how_far)
        return {
            "username": username,
            "joined": f"{days.day_of(player.user.date_joined):%Y-%m}",
            "streak": streak_of(player),
            "boards_won": counting_wins(player).count(),
            "medals": medals_of(player),
            "recent": latest[:RECENT_RESULTS],
        }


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
    leagues = [
        {
            "joined_at": one.joined_at,
            "name": one.league.name,
            "role": one.get_role_display().lower(),
        }
        for one in player.memberships.order_by("pk").select_related("league")
    ]
    seasons = player.seasons.order_by("pk").values(
        league=F("season__league__name"),
        name=F("season__name"),
        first_day=F("season__first_day"),
        last_day=F("season__last_day"),
    )
    reactions = Reaction.objects.filter(giver__player=player).values(
        "kind",
        league=F("giver__league__name"),
        to=F("receiver__player__user__username"),
        date=F("board__date"),
        variant=F("board__variant"),
    )
    return {
        "daily_entries": list(entries),
        "standings": list(standings),
        "streak": asdict(streak_of(player)),
        "streak_repairs": list(player.repairs.order_by("date").values_list("date", flat=True)),
        "leagues": leagues,
        "seasons": list(seasons),
        "reactions": list(reactions.order_by("pk")),
        "medals": [asdict(month) for month in medals_of(player)],
    }


urlpatterns = [path("players/<str:username>", PlayerProfileView.as_view())]
