from typing import Any
from uuid import UUID

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from accounts.models import Player, User
from config.base.admin.display import badge, duration
from config.base.admin.lists import belonging_to, one_of
from games.admin.table import TableDesk, table_of
from games.admin.timings import timings_of
from games.frames import game_frames
from games.models import Deal, Game

KINDS = {
    "daily": ("Daily board", Q(board_date__isnull=False)),
    "ordinary": ("Ordinary", Q(board_date=None)),
}


def players_named(name: str) -> list[int]:
    return list(User.objects.named_like(name).values_list("player", flat=True))


def replay_context(request: HttpRequest, game: Game) -> dict[str, Any]:
    return {
        "table": table_of(request, game.deal, lambda: game_frames(game)),
        "timings": timings_of(game),
        "time": duration(game.elapsed_ms()),
    }


@admin.register(Game)
class GameAdmin(TableDesk[Game]):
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
