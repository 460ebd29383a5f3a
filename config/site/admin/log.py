"""The admin's read-only list of who did what, and why."""

from typing import Any

from django.apps import apps
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.loader import render_to_string
from django.urls import NoReverseMatch, reverse
from django.utils.html import format_html

from config.base.admin.acts import is_administrator
from config.base.admin.models import LogRow
from config.base.admin.pages import AdminWithActs
from config.site.reports.admin import own_closings


@admin.register(LogRow)
class LogAdmin(AdminWithActs[LogRow]):
    list_display = ("when", "who", "about", "what")
    list_display_links = None
    list_title = "Log"
    noun = "act"
    search_fields = ("author_name", "author__username", "subject_name", "text")
    search_help_text = "Find acts by a name, a deal, a board's date or a reason"

    def has_view_permission(self, request: HttpRequest, obj: LogRow | None = None) -> bool:
        return request.user.has_perm("admin.view_logentry")

    def get_queryset(self, request: HttpRequest) -> QuerySet[LogRow]:
        """Staff read only about the models whose pages they may open."""
        if is_administrator(request):
            return LogRow.objects.all()
        kinds = (model._meta.label_lower for model in apps.get_models())
        readable = [kind for kind in kinds if request.user.has_perm(kind.replace(".", ".view_"))]
        return LogRow.objects.filter(kind__in=readable).exclude(own_closings(request))

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        """The list shows all there is."""
        return HttpResponseRedirect(self.url("changelist"))

    def when(self, row: LogRow) -> object:
        return row.at

    def about(self, row: LogRow) -> str:
        try:
            url = reverse(f"admin:{row.kind.replace('.', '_')}_change", args=[row.subject_id])
        except NoReverseMatch:
            return row.subject_name
        link = format_html('<a href="{}">{}</a>', url, row.subject_name)
        return row.subject_name if row.is_deletion else link

    @admin.display(description="what and why")
    def what(self, row: LogRow) -> str:
        return render_to_string("admin/log_text.html", {"row": row})
