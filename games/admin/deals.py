from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path
from django.views.decorators.csrf import csrf_exempt, csrf_protect

from config.base.admin.display import badge
from config.base.admin.lists import belonging_to, number_in, one_of
from games.admin import deal_acts
from games.admin.deal_export import export
from games.admin.fairness import FAIRNESS, fairness_badge
from games.admin.table import TableDesk, table_of
from games.admin.uses import USE, USES
from games.deals import sightings
from games.deals.files import MAX_BYTES, TOO_MANY_BYTES
from games.models import Batch, Deal, Verdict

# The rest of the import form, around a file of the largest size.
FORM_BYTES = 64 * 1024
VERDICTS = {key: (str(label), Q(verdict=key)) for key, label in Verdict.choices} | {
    "none": ("Not solved", Q(verdict=""))
}


@admin.register(Deal)
class DealAdmin(TableDesk[Deal]):
    list_display = (
        *("number", "variant", "finding", "difficulty", "fairness"),
        *("use", "source", "created_at"),
    )
    list_filter = (
        belonging_to(Batch, "batches"),
        one_of("use", USES),
        "variant",
        one_of("verdict", VERDICTS),
        "grade",
        one_of("fairness", FAIRNESS),
        "source",
    )
    ordering = ("-pk",)
    search_fields = ("code",)
    search_help_text = "Find a deal by its number, share code or link"
    actions = (export,)
    page_template = "admin/games/deal.html"
    list_acts = (deal_acts.Generate, deal_acts.Import)
    page_acts = bulk_acts = (deal_acts.SolveAgain, deal_acts.Retire, deal_acts.Restore)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Deal]:
        return super().get_queryset(request).annotate(use_key=USE)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Deal], search_term: str
    ) -> tuple[QuerySet[Deal], bool]:
        term = search_term.lower().strip(" /").rpartition("/")[2].removeprefix("deal").strip(" #")
        if not search_term:
            return queryset, False
        by_code = Deal.objects.filter(code=term).first()
        is_public = by_code is not None and not sightings.is_guarded(by_code)
        return queryset.filter(Q(code=term) if is_public else Q(pk=number_in(term))), False

    def get_urls(self) -> list[URLPattern]:
        view = csrf_exempt(self.admin_site.admin_view(csrf_exempt(self.import_view)))
        return [path("import/", view), *super().get_urls()]

    def import_view(self, request: HttpRequest) -> HttpResponse:
        """Checks the size before the CSRF token, since finding the token reads the whole body."""
        if not request.user.has_perm(deal_acts.Import.permission):
            raise PermissionDenied
        if number_in(request.META.get("CONTENT_LENGTH") or "") <= MAX_BYTES + FORM_BYTES:
            return csrf_protect(self.act_view)(request, deal_acts.Import)
        messages.error(request, f"{TOO_MANY_BYTES} Nothing was stored.")
        form = deal_acts.Import(request, [], is_sent=False)
        form.status = 413
        return self.run(form, self.url("changelist"))

    def deal_of(self, subject: Deal) -> Deal:
        return subject

    def page_context(self, request: HttpRequest, subject: Deal) -> dict[str, Any]:
        return {
            "table": table_of(request, subject),
            "verdict": self.finding(subject),
            "fairness": self.fairness(subject),
            "use": self.use(subject),
            "can_be_board": subject.verdict == Verdict.WINNABLE
            and vars(subject)["use_key"] in ("unused", "pool"),
        }

    @admin.display(description="deal")
    def number(self, deal: Deal) -> str:
        return f"Deal {deal.pk}"

    @admin.display(description="verdict")
    def finding(self, deal: Deal) -> str:
        if deal.pending_seconds is not None:
            return badge("Solving")
        return badge(deal.get_verdict_display() or "Not solved", deal.verdict or "none")

    @admin.display(description="grade")
    def difficulty(self, deal: Deal) -> str:
        return badge(deal.get_grade_display(), deal.grade) if deal.grade else ""

    def fairness(self, deal: Deal) -> str:
        return fairness_badge(deal)

    def use(self, deal: Deal) -> str:
        return USES[vars(deal)["use_key"]][0]
