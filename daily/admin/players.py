from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from accounts.admin.accounts import matching
from accounts.models import Player
from config.base.admin.display import badge
from config.base.admin.lists import one_of
from config.base.admin.model_admin import AdminWithActs
from daily.admin import player_acts as acts
from daily.admin.results import recent_results
from daily.streaks import streak_of

KINDS = {
    "member": ("Signed up", Q(user__isnull=False)),
    "guest": ("Guest", Q(user=None)),
    "banned": ("Banned", Q(user__is_active=False)),
    "staff": ("Staff", Q(user__is_staff=True)),
}


@admin.register(Player)
class PlayerAdmin(AdminWithActs[Player]):
    list_display = ("name", "kind", "created_at")
    list_filter = (one_of("kind", KINDS),)
    list_select_related = ("user",)
    ordering = ("-pk",)
    search_fields = ("user__username",)
    search_help_text = "Find a player by part of a name, or by email address"
    page_template = "admin/daily/player.html"
    page_acts = (acts.Rename, acts.RepairStreak, acts.UndoRepair, acts.Unban, acts.Ban)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Player], search_term: str
    ) -> tuple[QuerySet[Player], bool]:
        return queryset.filter(matching(search_term, "user__")), False

    def page_context(self, request: HttpRequest, subject: Player) -> dict[str, Any]:
        return {
            "kind": self.kind(subject),
            "streak": streak_of(subject),
            "repairs": subject.repairs.order_by("date").values_list("date", flat=True),
            "recent": recent_results(subject),
        }

    def name(self, player: Player) -> str:
        return str(player)

    def kind(self, player: Player) -> str:
        if player.user is None:
            return badge("Guest")
        if not player.user.is_active:
            return badge("Banned")
        return badge("Staff" if player.user.is_staff else "Signed up", "member")
