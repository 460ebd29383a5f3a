"""The admin's pages for boards and grades."""

from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.urls import URLPattern, path

from config.base.admin.pages import badge, one_of
from config.base.text import duration
from daily.boards import acts
from daily.boards.acts import MakeMissing, Schedule, SetCurve
from daily.boards.calendar import calendar_url, month_context
from daily.boards.store import weekly_curve
from daily.models import Board, Entry, WeekdayGrade
from daily.rankings.export import boards_csv
from games.deals.admin import fairness_badge
from games.deals.pool import grades_of
from games.deals.reveal import CardTableAdmin, table_of
from games.engine import GRADED_VARIANTS
from games.models import Deal, Grade
from games.rules import VARIANTS
from games.statistics.records import MOST_GAMES, GradeRecord, grade_records

BOARD_FAIRNESS = {"fair": ("Fair", Q(deal__fair=True)), "other": ("Other", Q(deal__fair=False))}


def grades_context() -> dict[str, Any]:
    records = grade_records()
    return {
        "title": "Grades",
        "curve": [WeekdayGrade(day, grade) for day, grade in enumerate(weekly_curve())],
        "most_games": MOST_GAMES,
        "tables": [
            (
                variant.title,
                [
                    _row(Grade(grade), fair, records[name, grade, fair])
                    for grade in grades_of(name)
                    for fair in (True, False)
                    if (name, grade, fair) in records
                ],
            )
            for name, variant in VARIANTS.items()
            if name in GRADED_VARIANTS
        ],
    }


def _row(grade: Grade, fair: bool, record: GradeRecord) -> dict[str, Any]:
    return {
        "grade": grade,
        "fair": fair,
        "played": record.played,
        "won": f"{record.won / record.played:.0%}",
        "median": "None" if record.median_ms is None else duration(record.median_ms),
    }


@admin.register(Board)
class BoardAdmin(CardTableAdmin[Board]):
    list_display = ("date", "variant", "title", "grade", "fairness", "status")
    list_filter = ("variant", "voided", one_of("fairness", BOARD_FAIRNESS))
    list_select_related = ("deal",)
    ordering = ("-date", "-variant")
    search_fields = ("title", "date")
    search_help_text = "Find a board by its title, or a date such as 2027-01-31"
    actions = ("export_results",)
    page_template = "admin/daily/board.html"
    list_acts = (Schedule, MakeMissing, SetCurve)
    page_acts = (acts.SetTitle, acts.Swap, acts.Regenerate, acts.Remove, acts.Void)

    def get_urls(self) -> list[URLPattern]:
        guard = self.admin_site.admin_view
        return [
            path("calendar/", guard(self.calendar_view), name=self.url_name("calendar")),
            path("grades/", guard(self.grades_view), name=self.url_name("grades")),
            path("<str:object_id>/results.csv", guard(self.csv_view), name=self.url_name("csv")),
            *super().get_urls(),
        ]

    def calendar_view(self, request: HttpRequest) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        return self.render(request, "admin/daily/calendar.html", **month_context(request))

    def grades_view(self, request: HttpRequest) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        return self.render(request, "admin/daily/grades.html", **grades_context())

    def csv_view(self, request: HttpRequest, object_id: str) -> StreamingHttpResponse:
        if not self.has_results_permission(request):
            raise PermissionDenied
        board = self.find(request, object_id)
        return boards_csv([board], f"{board.variant}-{board.date}.csv")

    def has_results_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("daily.view_entry")

    @admin.action(description="Export their results as CSV", permissions=["results"])
    def export_results(
        self, request: HttpRequest, boards: QuerySet[Board]
    ) -> StreamingHttpResponse:
        return boards_csv(boards.order_by("date", "-variant"), "results.csv")

    def deal_of(self, subject: Board) -> Deal:
        return subject.deal

    def page_context(self, request: HttpRequest, subject: Board) -> dict[str, Any]:
        counts = dict(subject.entries.values_list("state").annotate(Count("pk")))
        return {
            "table": table_of(request, subject.deal),
            "status": self.status(subject),
            "fairness": self.fairness(subject),
            "is_changeable": acts.is_changeable(subject),
            "has_opened": subject.is_locked,
            "calendar_url": calendar_url(subject.variant, subject.date),
            "states": [(state, counts[state]) for state in Entry.State if state in counts],
        }

    def grade(self, board: Board) -> str:
        deal = board.deal
        return badge(deal.get_grade_display(), deal.grade) if deal.grade else ""

    def fairness(self, board: Board) -> str:
        return fairness_badge(board.deal)

    def status(self, board: Board) -> str:
        if board.voided:
            return badge("Voided")
        if not board.is_locked:
            return badge("Coming")
        return badge("Closed" if board.is_closed else "Open")
