from typing import Any

from django.contrib import admin
from django.db.models import Count, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html

from config.base.admin.acts import Act
from config.base.admin.model_admin import AdminWithActs
from config.base.jobs import heartbeat
from games.deals import batches
from games.models import Batch


class Stop(Act[Batch]):
    slug = "stop"
    label = "Stop"
    permission = "games.change_deal"
    explanation = "Deals that are made or solved stay. The rest are not."

    @classmethod
    def applies(cls, subject: Batch) -> bool:
        return batches.progress_of(subject).is_working

    def state_of(self, subject: Batch) -> object:
        return subject.left_undone

    def perform(self) -> str:
        batches.stop(self.subject)
        self.log(self.subjects, "Stopped.")
        return f"Stopped {self.subject}."


@admin.register(Batch)
class BatchAdmin(AdminWithActs[Batch]):
    list_display = ("work", "progress", "created_at")
    list_title = "Background work"
    ordering = ("-pk",)
    page_template = "admin/games/batch.html"
    page_acts = (Stop,)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Batch]:
        return batches.with_counts(super().get_queryset(request))

    def page_context(self, request: HttpRequest, subject: Batch) -> dict[str, Any]:
        return {
            "title": self.work(subject),
            "progress": batches.progress_of(subject),
            "verdicts": subject.deals.order_by("-verdict")
            .values_list("verdict")
            .annotate(Count("pk")),
            "worker_is_alive": heartbeat.is_alive("bulk"),
        }

    def work(self, batch: Batch) -> str:
        names = [batch.get_variant_display(), batch.get_grade_display(), "Fair" * batch.fair]
        kinds = ", ".join(filter(None, names))
        return f"{batch.get_kind_display()} deals" + (f": {kinds}" if kinds else "")

    def progress(self, batch: Batch) -> str:
        progress = batches.progress_of(batch)
        return format_html(
            '<progress value="{0}" max="{1}" aria-label="Progress"></progress> {0} of {1}{2}',
            progress.done,
            progress.total,
            ", stopped" if progress.was_stopped else "",
        )
