"""The admin's pages for games."""

from dataclasses import dataclass
from itertools import pairwise
from statistics import median
from typing import Any
from uuid import UUID

from django.conf import settings
from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from accounts.models import Player, User
from config.base.admin.pages import badge, belonging_to, one_of
from config.base.text import duration
from games.deals.reveal import CardTableAdmin, table_of
from games.frames import game_frames
from games.log import read_log
from games.models import Deal, Game, Mode

MAX_BARS = 400
CHART_HEIGHT = 100
# A long think would flatten every other bar.
TALLEST_SECONDS = 5

KINDS = {
    "daily": ("Daily board", Q(mode=Mode.DAILY)),
    "ordinary": ("Ordinary", ~Q(mode=Mode.DAILY)),
}


@dataclass(frozen=True)
class Timings:
    title: str
    gaps_ms: list[int]
    limit_ms: int

    @property
    def median_ms(self) -> int:
        return round(median(self.gaps_ms))

    @property
    def longest_seconds(self) -> float:
        return max(self.gaps_ms) / 1000

    @property
    def under_limit(self) -> int:
        return sum(gap < self.limit_ms for gap in self.gaps_ms)

    @property
    def together(self) -> int:
        """By arrival, the actions of one request share its time."""
        return self.gaps_ms[1:].count(0)

    @property
    def tallest_seconds(self) -> int:
        return min(int(self.longest_seconds) + 1, TALLEST_SECONDS)

    @property
    def bars(self) -> list[dict[str, float]]:
        full = self.tallest_seconds * 1000
        return [
            {"ms": gap, "height": max(2, min(gap, full) * CHART_HEIGHT // full)}
            for gap in self.gaps_ms[:MAX_BARS]
        ]


def timings_of(game: Game) -> list[Timings]:
    """By arrival, and by the player's own word if that differs."""
    log = read_log(game)
    arrived, made = [each.arrived_ms for each in log], [each.at_ms for each in log]
    charts = {"Move timings": arrived} if log else {}
    if made != arrived:
        charts = {
            "Move timings, by arrival at the server": arrived,
            "Move timings, as the player's device reported them": made,
        }
    limit_ms = settings.YUKON_MIN_MS_PER_MOVE
    return [
        Timings(title, [after - before for before, after in pairwise([0, *times])], limit_ms)
        for title, times in charts.items()
    ]


def players_named(name: str) -> list[int]:
    return list(User.objects.named_like(name).values_list("player", flat=True))


def replay_context(request: HttpRequest, game: Game) -> dict[str, Any]:
    return {
        "table": table_of(request, game.deal, lambda: game_frames(game)),
        "charts": timings_of(game),
        "time": duration(game.elapsed_ms()),
    }


@admin.register(Game)
class GameAdmin(CardTableAdmin[Game]):
    list_display = ("started_at", "player", "variant", "board_date", "outcome", "time", "moves")
    list_filter = (
        belonging_to(Player, "player"),
        belonging_to(Deal, "deal"),
        "variant",
        "status",
        one_of("kind", KINDS),
    )
    list_select_related = ()
    ordering = ("-started_at",)
    search_fields = ("id",)
    search_help_text = "Find games by a player's whole name, or by id or link"
    page_template = "admin/games/game.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        # Fetched apart, so that a late page does not join all the rows that it skips.
        return super().get_queryset(request).prefetch_related("player__user")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Game], search_term: str
    ) -> tuple[QuerySet[Game], bool]:
        if not search_term:
            return queryset, False
        try:
            return queryset.filter(pk=UUID(search_term.rpartition("game/")[2][:36])), False
        except ValueError:
            return queryset.filter(player__in=players_named(search_term)), False

    def deal_of(self, subject: Game) -> Deal:
        return subject.deal

    def page_context(self, request: HttpRequest, subject: Game) -> dict[str, Any]:
        return replay_context(request, subject) | {"outcome": self.outcome(subject)}

    @admin.display(description="status")
    def outcome(self, game: Game) -> str:
        label = game.get_status_display()
        return badge(f"{label}, assisted", "assisted") if game.assisted else badge(label)

    def time(self, game: Game) -> str:
        return duration(game.clock_ms) if game.is_over else ""
