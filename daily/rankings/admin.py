"""The admin's pages for results, and what moderators can do to one."""

from typing import Any, ClassVar

from django.contrib import admin
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse

from accounts.models import Player
from config.base.admin.acts import Act
from config.base.admin.pages import badge, belonging_to
from config.base.text import counted, duration
from daily import moderation
from daily.models import Board, Entry
from daily.rankings.export import entries_csv
from games.deals.reveal import CardTableAdmin
from games.models import Deal
from games.play.admin import players_named, replay_context

RECENT_RESULTS = 10


class Ruling(Act[Entry]):
    permission = "daily.change_entry"
    needs_reason = True
    # A transaction may update the tallies only once, or two of them could deadlock.
    commits_each = True
    done: ClassVar[str]

    def state_of(self, subject: Entry) -> object:
        return subject.state, subject.approved, subject.disqualified_for, subject.finished_at

    def rule(self, entry: Entry) -> Entry:
        raise NotImplementedError

    def perform(self) -> str:
        for entry in self.subjects:
            with transaction.atomic():
                ruled = self.rule(entry)
                self.log([entry], f"{self.done}.")
        if len(self.subjects) > 1:
            return f"{self.done}: {counted(len(self.subjects), 'result')}."
        return f"{self.done}. The result is now {ruled.state}."


class Approve(Ruling):
    slug = "approve"
    label = "Approve"
    done = "Approved"
    explanation = "The win takes its place on the leaderboard and in the standings at once."

    @classmethod
    def applies(cls, subject: Entry) -> bool:
        return subject.state == Entry.State.HELD

    def rule(self, entry: Entry) -> Entry:
        return moderation.approve(entry)


class HoldAgain(Ruling):
    slug = "hold"
    label = "Withdraw approval"
    done = "Approval withdrawn"
    explanation = "The win leaves the leaderboard and the standings, and awaits review again."

    @classmethod
    def applies(cls, subject: Entry) -> bool:
        return subject.approved

    def rule(self, entry: Entry) -> Entry:
        return moderation.withdraw_approval(entry)


class Disqualify(Ruling):
    slug = "disqualify"
    label = "Disqualify"
    done = "Disqualified"
    explanation = "The result leaves the leaderboard, the standings and the player's streak."
    is_dangerous = True

    @classmethod
    def applies(cls, subject: Entry) -> bool:
        return not subject.disqualified_for

    def prepare(self) -> None:
        self.fields["why"].help_text = "The player sees this. It goes in the log, with your name."

    def rule(self, entry: Entry) -> Entry:
        return moderation.disqualify(entry, self.cleaned_data["why"])


class Reinstate(Ruling):
    slug = "reinstate"
    label = "Reinstate"
    done = "Reinstated"
    explanation = "The result is as it was before it was disqualified. A held win is held again."

    @classmethod
    def applies(cls, subject: Entry) -> bool:
        return bool(subject.disqualified_for)

    def rule(self, entry: Entry) -> Entry:
        return moderation.reinstate(entry)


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
class ResultAdmin(CardTableAdmin[Entry]):
    list_display = ("name", "board", "standing", "time", "moves", "pace", "finished_at")
    list_filter = (belonging_to(Board, "board"), belonging_to(Player, "player"), "state")
    list_select_related = ()
    search_fields = ("player__user__username",)
    search_help_text = "Find results by a player's whole name"
    actions = ("export",)
    noun = "result"
    page_template = "admin/daily/result.html"
    page_acts = bulk_acts = (Approve, HoldAgain, Reinstate, Disqualify)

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
