from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse

from accounts.models import Player
from config.base.admin.display import badge, duration
from config.base.admin.lists import belonging_to
from daily.admin import result_acts as acts
from daily.admin.results_csv import entries_csv
from daily.models import Board, Entry
from games.admin.games import players_named, replay_context
from games.admin.table import TableDesk
from games.models import Deal

RECENT_RESULTS = 10


def review_queue() -> QuerySet[Entry]:
    return Entry.objects.filter(state=Entry.State.HELD).order_by("finished_at")


def recent_results(player: Player) -> list[tuple[Entry, str]]:
    entries = player.entries.select_related("board").order_by("-board__date")[:RECENT_RESULTS]
    return [(entry, _time(entry)) for entry in entries]


def _time(entry: Entry) -> str:
    return duration(entry.elapsed_ms) if entry.finished_at else ""


def _is_queue(request: HttpRequest) -> bool:
    return request.GET.get("state__exact") == Entry.State.HELD


@admin.register(Entry)
class ResultAdmin(TableDesk[Entry]):
    list_display = ("name", "board", "standing", "time", "moves", "pace", "finished_at")
    list_filter = (belonging_to(Board, "board"), belonging_to(Player, "player"), "state")
    list_select_related = ()
    search_fields = ("player__user__username",)
    search_help_text = "Find results by a player's whole name"
    actions = ("export",)
    noun = "result"
    page_template = "admin/daily/result.html"
    page_acts = bulk_acts = (acts.Approve, acts.HoldAgain, acts.Reinstate, acts.Disqualify)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Entry]:
        # Fetched apart, so that sorting a large board does not join every row of it first.
        return super().get_queryset(request).prefetch_related("board", "player__user")

    def get_ordering(self, request: HttpRequest) -> list[str]:
        if _is_queue(request):
            return ["finished_at"]
        return ["-points", "elapsed_ms", "moves"] if "board" in request.GET else ["-pk"]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Entry], search_term: str
    ) -> tuple[QuerySet[Entry], bool]:
        if search_term:
            queryset = queryset.filter(player__in=players_named(search_term))
        return queryset, False

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        queue = {"title": "Wins awaiting review", "empty": "No win awaits review."}
        return super().changelist_view(request, queue if _is_queue(request) else None)

    @admin.action(description="Export as CSV", permissions=["view"])
    def export(self, request: HttpRequest, entries: QuerySet[Entry]) -> StreamingHttpResponse:
        return entries_csv(entries.prefetch_related(None))

    def deal_of(self, subject: Entry) -> Deal:
        return subject.game.deal

    def page_context(self, request: HttpRequest, subject: Entry) -> dict[str, Any]:
        return replay_context(request, subject.game) | {
            "pace": self.pace(subject),
            "recent": recent_results(subject.player),
            "next_held": review_queue().exclude(pk=subject.pk).first(),
        }

    @admin.display(description="player")
    def name(self, entry: Entry) -> str:
        return str(entry.player)

    @admin.display(description="state")
    def standing(self, entry: Entry) -> str:
        return badge(entry.get_state_display())

    def time(self, entry: Entry) -> str:
        return _time(entry)

    def pace(self, entry: Entry) -> str:
        return f"{entry.elapsed_ms / entry.moves / 1000:.2f} s a move" if entry.moves else ""
