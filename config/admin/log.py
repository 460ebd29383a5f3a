"""Who did what, and why. Nobody can change it."""

from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.html import format_html

from config.base.admin.desk import Desk


@admin.register(LogEntry)
class LogAdmin(Desk[LogEntry]):
    list_display = ("when", "who", "about", "what")
    list_display_links = None
    list_select_related = ("user", "content_type")
    list_title = "Log"
    noun = "act"
    ordering = ("-pk",)
    search_fields = ("user__username", "object_repr", "change_message")
    search_help_text = "A name, a deal, a date or a reason."

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: object = None
    ) -> HttpResponse:
        """The list shows all there is."""
        return HttpResponseRedirect(self.url("changelist"))

    def when(self, entry: LogEntry) -> object:
        return entry.action_time

    def who(self, entry: LogEntry) -> str:
        return str(entry.user)

    def about(self, entry: LogEntry) -> str:
        url = None if entry.is_deletion() else entry.get_admin_url()
        return (
            format_html('<a href="{}">{}</a>', url, entry.object_repr) if url else entry.object_repr
        )

    @admin.display(description="what and why")
    def what(self, entry: LogEntry) -> str:
        return entry.get_change_message() or entry.get_action_flag_display()
