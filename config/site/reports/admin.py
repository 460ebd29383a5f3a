from typing import Any

from django.contrib import admin
from django.db.models import CharField, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Cast
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone

from accounts.models import Player
from config.base.admin.acts import Act, is_administrator
from config.base.admin.pages import AdminWithActs, badge, one_of, page_url
from config.base.text import counted
from config.site.reports.models import Report, open_reports
from daily.leagues.models import League, Membership
from daily.models import Entry

STATES = {"open": ("Open", Q(closed_at=None)), "closed": ("Closed", ~Q(closed_at=None))}
ALIKE_SHOWN = 20
# Stored rows of the log are known by these words.
CLOSED = "Closed its reports."


def readable(request: HttpRequest, reports: QuerySet[Report]) -> QuerySet[Report]:
    """A moderator neither judges a report about themselves nor learns who made it."""
    if is_administrator(request):
        return reports
    return reports.exclude(Q(player__user=request.user.pk) | Q(league__in=_own_leagues(request)))


def own_closings(request: HttpRequest) -> Q:
    """The log's rows that close reports about the caller. Their reasons may name the reporter."""
    subjects: list[QuerySet[Any]] = [
        Player.objects.filter(user=request.user.pk),
        Entry.objects.filter(player__user=request.user.pk),
    ]
    leagues = [str(league.pk) for league in _own_leagues(request)]
    own = Q(kind=League._meta.label_lower, subject_id__in=leagues)
    for rows in subjects:
        ids = rows.values(text=Cast("pk", CharField()))
        own |= Q(kind=rows.model._meta.label_lower, subject_id__in=ids)
    return own & Q(text__startswith=CLOSED)


def _own_leagues(request: HttpRequest) -> QuerySet[League]:
    members = Membership.objects.filter(league=OuterRef("pk"), player__user__is_active=True)
    owner = Subquery(members.order_by("-role", "pk").values("player__user")[:1])
    joined = League.objects.filter(members__player__user=request.user.pk)
    return joined.alias(owner=owner).filter(owner=request.user.pk)


class Close(Act[Report]):
    slug = "close"
    label = "Close"
    permission = "reports.change_report"
    explanation = (
        "It leaves the queue, with every other report of the same thing. "
        "That changes no name or result, and nobody is told."
    )

    @classmethod
    def applies(cls, subject: Report) -> bool:
        return subject.closed_at is None

    def perform(self) -> str:
        closed = sum(
            report.alike().filter(closed_at=None).update(closed_at=timezone.now())
            for report in self.subjects
        )
        # Under the thing itself, since the report is pruned and the log is not.
        self.log(list({report.subject for report in self.subjects}), CLOSED)
        self.next_url = reverse("admin:reports_report_changelist") + "?state=open"
        return f"Closed {counted(closed, 'report')}."


@admin.register(Report)
class ReportAdmin(AdminWithActs[Report]):
    list_display = ("about", "kind", "note", "state", "created_at")
    list_filter = (one_of("state", STATES), "kind")
    page_template = "admin/report.html"
    page_acts = bulk_acts = (Close,)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Report]:
        return readable(request, super().get_queryset(request))

    def get_ordering(self, request: HttpRequest) -> list[str]:
        return ["pk"] if request.GET.get("state") == "open" else ["-pk"]

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        queue = {"title": "Reports awaiting review", "empty": "No report awaits review."}
        return super().changelist_view(
            request, queue if request.GET.get("state") == "open" else None
        )

    def page_context(self, request: HttpRequest, subject: Report) -> dict[str, Any]:
        others = readable(request, open_reports()).exclude(pk__in=subject.alike())
        return {
            "state": self.state(subject),
            "subject_url": page_url(subject.subject),
            "alike": subject.alike().select_related("reporter__user").order_by("-pk")[:ALIKE_SHOWN],
            "next_report": others.first(),
        }

    def state(self, report: Report) -> str:
        return badge("Closed") if report.closed_at else badge("Open", "held")
