"""Who did what, and why. Nobody can change it."""

from typing import Any

from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.html import format_html

from config.base.admin.model_admin import AdminWithActs


@admin.register(LogEntry)
class LogAdmin(AdminWithActs[LogEntry]):
    list_display_links = None
    list_select_related = ("user", "content_type")
    list_title = "Log"
    noun = "act"
    ordering = ("-pk",)
    search_fields = ("user__username", "object_repr", "change_message")
    search_help_text = "Find acts by a name, a deal, a board's date or a reason"

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        def about(entry: LogEntry) -> str:
            name, kind = entry.object_repr, entry.content_type
            may_see = kind and request.user.has_perm(f"{kind.app_label}.view_{kind.model}")
            url = may_see and not entry.is_deletion() and entry.get_admin_url()
            return format_html('<a href="{}">{}</a>', url, name) if url else name

        return ["when", "who", about, "what"]

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: object = None
    ) -> HttpResponse:
        """The list shows all there is."""
        return HttpResponseRedirect(self.url("changelist"))

    def when(self, entry: LogEntry) -> object:
        return entry.action_time

    def who(self, entry: LogEntry) -> str:
        return str(entry.user)

    @admin.display(description="what and why")
    def what(self, entry: LogEntry) -> str:
        return entry.get_change_message() or entry.get_action_flag_display()
