"""The admin's pages for results, and their CSV."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import chain, islice
from typing import Any, ClassVar

from django.contrib import admin
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header

from accounts.models import Player
from config.base.admin.acts import Act
from config.base.admin.pages import badge, belonging_to
from config.base.text import counted, duration
from daily import moderation
from daily.models import Board, Entry
from daily.rankings.leaderboard import BY_TIME
from games.deals.reveal import CardTableAdmin
from games.models import Deal
from games.play.admin import players_named, replay_context


class Ruling(Act[Entry]):
    permission = "daily.change_entry"
    needs_reason = True
    # A transaction may move the rankings only once, or two of them could deadlock.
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


COLUMNS = {
    "date": "board__date",
    "variant": "board__variant",
    "title": "board__title",
    "username": "player__user__username",
    "state": "state",
    "elapsed_ms": "elapsed_ms",
    "moves": "moves",
    "undos": "undos",
    "points": "points",
    "finished_at": "finished_at",
    "disqualified_for": "disqualified_for",
}
ROWS_PER_CHUNK = 2000
# A spreadsheet that expects another separator starts a new cell after ; or a tab.
FORMULA_START = re.compile(r"(^|[,;\t\r\n])(?=[\s\"]*[-=+@\uff0b\uff0d\uff1d\uff20])")


def boards_csv(boards: Iterable[Board], name: str) -> StreamingHttpResponse:
    """Each board's public leaderboard in order, and then its other games."""
    return _download(chain([["rank", *COLUMNS]], *map(_board_rows, boards)), name)


def entries_csv(entries: QuerySet[Entry]) -> StreamingHttpResponse:
    return _download(chain([list(COLUMNS)], _rows(entries)), "results.csv")


def _board_rows(board: Board) -> Iterator[list[object]]:
    entries = board.entries.order_by("elapsed_ms", *BY_TIME.tie_breaks)
    public = {"state": Entry.State.RANKED, "listed": True}
    for rank, row in enumerate(_rows(entries.filter(**public)), 1):
        yield [rank, *row]
    for row in _rows(entries.exclude(**public)):
        yield ["", *row]


def _rows(entries: QuerySet[Entry]) -> Iterator[list[object]]:
    for row in entries.values_list(*COLUMNS.values()).iterator(ROWS_PER_CHUNK):
        yield [_cell(value) for value in row]


def _cell(value: object) -> object:
    if isinstance(value, datetime):
        return timezone.localtime(value).isoformat(timespec="seconds")
    return FORMULA_START.sub(r"\1'", value) if isinstance(value, str) else value


def _download(rows: Iterator[Iterable[object]], name: str) -> StreamingHttpResponse:
    response = StreamingHttpResponse(_chunks(rows), content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = str(content_disposition_header(True, name))
    return response


def _chunks(rows: Iterator[Iterable[object]]) -> Iterator[str]:
    # Without this mark Excel garbles every name that is not ASCII.
    yield "\ufeff"
    while chunk := list(islice(rows, ROWS_PER_CHUNK)):
        text = io.StringIO()
        csv.writer(text).writerows(chunk)
        yield text.getvalue()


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
