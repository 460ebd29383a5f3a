"""The admin of one model: a list, a read-only page for each row, and the acts on offer."""

from collections.abc import Callable, Sequence
from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse

from config.base.admin.acts import Act, M
from config.base.admin.display import page_url
from config.base.admin.lists import MAX_COUNTED, QuickList

HISTORY_LENGTH = 10


class AdminWithActs(QuickList[M]):
    page_template: str
    page_acts: Sequence[type[Act[M]]] = ()
    bulk_acts: Sequence[type[Act[M]]] = ()
    list_acts: Sequence[type[Act[M]]] = ()

    def page_context(self, request: HttpRequest, subject: M) -> dict[str, Any]:
        return {}

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return False

    def get_urls(self) -> list[URLPattern]:
        routes = [(f"{act.slug}/", act) for act in self.list_acts]
        routes += [(f"<str:object_id>/{act.slug}/", act) for act in self.page_acts]
        view = self.admin_site.admin_view(self.act_view)
        own = [path(url, view, {"act": act}, name=self.url_name(act.slug)) for url, act in routes]
        return own + super().get_urls()

    def url_name(self, page: str) -> str:
        return f"{self.opts.app_label}_{self.opts.model_name}_{page}"

    def url(self, page: str, *arguments: object) -> str:
        return reverse(f"admin:{self.url_name(page)}", args=arguments)

    def render(self, request: HttpRequest, template: str, **context: Any) -> TemplateResponse:
        shared = self.admin_site.each_context(request) | {"opts": self.opts}
        return TemplateResponse(request, template, shared | context)

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        buttons = [self._button(act) for act in _permitted(request, self.list_acts)]
        return super().changelist_view(request, {"buttons": buttons} | (extra_context or {}))

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        subject = self.find(request, object_id)
        if request.method == "POST":
            raise PermissionDenied
        acts = [act for act in _permitted(request, self.page_acts) if act.applies(subject)]
        history = LogEntry.objects.filter(
            content_type=ContentType.objects.get_for_model(subject), object_id=str(subject.pk)
        )
        context = {
            "title": str(subject),
            "subject": subject,
            "buttons": [self._button(act, subject.pk) for act in acts],
            "history": history.select_related("user")[:HISTORY_LENGTH],
        }
        context |= self.page_context(request, subject)
        return self.render(request, self.page_template, **context)

    def find(self, request: HttpRequest, object_id: str) -> M:
        if not self.has_view_permission(request):
            raise PermissionDenied
        subject = self.get_object(request, object_id)
        if subject is None:
            raise Http404
        return subject

    def act_view(
        self, request: HttpRequest, act: type[Act[M]], object_id: str | None = None
    ) -> HttpResponse:
        if not request.user.has_perm(act.permission):
            raise PermissionDenied
        subjects = [] if object_id is None else [self.find(request, object_id)]
        back = page_url(subjects[0]) if subjects else self.url("changelist")
        return self.run(act(request, subjects, is_sent=request.method == "POST"), back)

    def run(self, form: Act[M], back: str, **context: Any) -> HttpResponse:
        if done := form.attempt():
            messages.success(form.request, done)
            return HttpResponseRedirect(form.next_url or back)
        context |= {"title": form.label, "form": form, "back": back}
        response = self.render(form.request, "admin/act.html", **context)
        response.status_code = form.status
        return response

    def get_actions(self, request: HttpRequest) -> dict[str, Any]:
        actions: dict[str, Any] = super().get_actions(request)
        for act in _permitted(request, self.bulk_acts):
            actions[act.slug] = (self._bulk_action(act), act.slug, f"{act.label}…")
        return actions

    def _button(self, act: type[Act[M]], *key: object) -> dict[str, object]:
        return {
            "label": act.label,
            "url": self.url(act.slug, *key),
            "is_dangerous": act.is_dangerous,
        }

    def _bulk_action(self, act: type[Act[M]]) -> Callable[..., HttpResponse | None]:
        def action(
            _: admin.ModelAdmin[M], request: HttpRequest, chosen: QuerySet[M]
        ) -> HttpResponse | None:
            rows = list(chosen[: MAX_COUNTED + 1])
            subjects = [row for row in rows if act.applies(row)]
            if len(rows) > MAX_COUNTED:
                messages.error(request, f"Choose at most {MAX_COUNTED:,} at a time.")
                return None
            if not subjects:
                messages.warning(request, f"“{act.label}” applies to none of those chosen.")
                return None
            # The form posts the list's choice back to the list, which calls this again.
            names = ("action", "select_across", "_selected_action")
            choice = [(name, value) for name in names for value in request.POST.getlist(name)]
            form = act(request, subjects, is_sent="why" in request.POST)
            skipped = len(rows) - len(subjects)
            return self.run(form, request.get_full_path(), choice=choice, skipped=skipped)

        return action


def _permitted(request: HttpRequest, acts: Sequence[type[Act[M]]]) -> list[type[Act[M]]]:
    return [act for act in acts if request.user.has_perm(act.permission)]
