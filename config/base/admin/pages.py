"""The admin of one model: a list, a read-only page for each row, and the acts on offer."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, partial
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Page, Paginator
from django.db.models import Model, Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils.decorators import method_decorator
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.views.decorators.debug import sensitive_post_parameters

from config.base.admin.acts import OWN, Act, Done, M, history_of, once
from config.base.admin.models import LogRow

MAX_COUNTED = 10_000

HISTORY_LENGTH = 10


def page_url(row: Model) -> str:
    return reverse(f"admin:{row._meta.app_label}_{row._meta.model_name}_change", args=[row.pk])


def badge(label: str, kind: str = "") -> SafeString:
    """The style sheet colours it by `kind`, which is a stored value such as `held`."""
    return format_html('<span class="badge {}">{}</span>', kind or label.lower(), label)


class CappedPaginator(Paginator[Any]):
    @cached_property
    def count(self) -> int:
        assert isinstance(self.object_list, QuerySet)
        return self.object_list.order_by().values("pk")[:MAX_COUNTED].count()

    def page(self, number: int | str) -> Page[Any]:
        self.page_numbers = list(self.get_elided_page_range(number, on_each_side=2, on_ends=1))
        return super().page(number)

    @property
    def is_capped(self) -> bool:
        return self.count == MAX_COUNTED


class QuickList(admin.ModelAdmin[M]):
    """A change list that stays quick on a large table, and allows only its own filters."""

    change_list_template = "admin/list.html"
    list_per_page = 50
    paginator = CappedPaginator
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False
    sortable_by = ()
    # What the pages call a row, where that is not the model's name.
    noun = ""
    list_title = ""

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        singular = self.noun or str(self.opts.verbose_name)
        plural = f"{self.noun}s" if self.noun else str(self.opts.verbose_name_plural)
        title = self.list_title or plural.capitalize()
        words = {"title": title, "singular": singular, "plural": plural}
        return super().changelist_view(request, words | (extra_context or {}))

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django would take `?position__contains=`, which reveals a secret by trial and error."""
        offered = [
            f"{each}__exact" if isinstance(each, str) else getattr(each, "parameter_name", None)
            for each in self.list_filter
        ]
        return lookup in offered and "\0" not in value


def one_of(
    name: str, options: Mapping[str, tuple[str, Q]], heading: str = ""
) -> type[admin.SimpleListFilter]:
    """A filter with a label and a condition for each value of its parameter."""

    class OneOf(admin.SimpleListFilter):
        title = heading or name
        parameter_name = name

        def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
            return [(key, label) for key, (label, _) in options.items()]

        def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
            if (key := self.value()) is None:
                return queryset
            return queryset.filter(options[key][1]) if key in options else queryset.none()

    return OneOf


def belonging_to(model: type[Model], field: str) -> type[admin.SimpleListFilter]:
    """A filter that a link sets. It names the one chosen row, where Django would list them all."""
    name = str(model._meta.model_name)

    class BelongingTo(admin.SimpleListFilter):
        title = name
        parameter_name = name

        def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
            if (key := self.value()) is None:
                return []
            owner = model._default_manager.filter(pk=number_in(key)).first()
            return [(key, str(owner or "Not found"))]

        def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
            return queryset.filter(**{field: number_in(self.value() or "")})

    return BelongingTo


def number_in(text: str) -> int:
    """The text as an id, or else 0, which no row has."""
    return int(text) if text.isdecimal() and len(text) < 19 else 0


def act_on_many(
    request: HttpRequest, act: type[Act[M]], chosen: QuerySet[M], run: Callable[..., HttpResponse]
) -> HttpResponse:
    back = request.get_full_path()
    rows = list(chosen[: MAX_COUNTED + 1])
    if len(rows) > MAX_COUNTED:
        messages.error(request, f"Choose at most {MAX_COUNTED:,} at a time.")
        return HttpResponseRedirect(back)
    fitting = [row for row in rows if act.applies(row)]
    subjects = [row for row in fitting if not act.is_barred(request, row)]
    if not subjects:
        none = f"“{act.label}” applies to none of those chosen."
        messages.warning(request, OWN if fitting else none)
        return HttpResponseRedirect(back)
    # The form posts the list's choice back to the list, which calls this again.
    names = ("action", "select_across", "_selected_action")
    choice = [(name, value) for name in names for value in request.POST.getlist(name)]
    form = act(request, subjects, is_sent=is_filled_in(request))
    if len(subjects) < len(fitting):
        form.note = f"Yours are left out. {OWN}"
    return run(form, back, choice=choice, skipped=len(rows) - len(fitting))


def is_filled_in(request: HttpRequest) -> bool:
    """False for the list's own request, which only asks for the form."""
    return "why" in request.POST or "ticket" in request.POST


class AdminWithActs(QuickList[M]):
    page_template: str
    page_acts: Sequence[type[Act[M]]] = ()
    bulk_acts: Sequence[type[Act[M]]] = ()
    list_acts: Sequence[type[Act[M]]] = ()
    # The one of `page_acts` whose form stands on the page, in place of its button.
    page_form: type[Act[M]] | None = None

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
        if request.method == "POST":
            if self.page_form is None:
                raise PermissionDenied
            return self.act_view(request, self.page_form, object_id)
        subject = self.find(request, object_id)
        fitting = [act for act in _permitted(request, self.page_acts) if act.applies(subject)]
        acts = [act for act in fitting if not act.is_barred(request, subject)]
        context = {
            "title": str(subject),
            "subject": subject,
            "buttons": [self._button(act, subject.pk) for act in acts if act is not self.page_form],
            "own_note": OWN if acts != fitting else "",
            "history": self.history(request, subject)[:HISTORY_LENGTH],
        }
        if self.page_form and self.page_form in acts:
            context["form"] = self.page_form(request, [subject], is_sent=False)
        context |= self.page_context(request, subject)
        return self.render(request, self.page_template, **context)

    def history_view(
        self, request: HttpRequest, object_id: str, extra_context: Any = None
    ) -> HttpResponse:
        subject = self.find(request, object_id)
        history = self.history(request, subject)
        context = {"subject": subject, "history": history, "back": page_url(subject)}
        return self.render(request, "admin/history.html", title=f"History of {subject}", **context)

    def history(self, request: HttpRequest, subject: M) -> QuerySet[LogRow]:
        """As much of it as the Log would show this reader."""
        return history_of(subject) & self.admin_site.get_model_admin(LogRow).get_queryset(request)

    def find(self, request: HttpRequest, object_id: str) -> M:
        if not self.has_view_permission(request):
            raise PermissionDenied
        subject = self.get_object(request, object_id)
        if subject is None:
            raise Http404
        return subject

    @method_decorator(sensitive_post_parameters("password1", "password2"))
    def act_view(
        self, request: HttpRequest, act: type[Act[M]], object_id: str | None = None
    ) -> HttpResponse:
        if not request.user.has_perm(act.permission):
            raise PermissionDenied
        is_sent, the_list = request.method == "POST", self.url("changelist")

        def view() -> HttpResponse:
            subjects = [] if object_id is None else [self.find(request, object_id)]
            back = page_url(subjects[0]) if subjects else the_list
            return self.run(act(request, subjects, is_sent=is_sent), back)

        return once(request, the_list, view, atomic=not act.is_slow) if is_sent else view()

    def run(self, form: Act[M], back: str, **context: Any) -> HttpResponse:
        if done := form.attempt():
            messages.success(form.request, done)
            return Done(form.next_url or back)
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

    def _bulk_action(self, act: type[Act[M]]) -> Callable[..., HttpResponse]:
        def action(_: admin.ModelAdmin[M], request: HttpRequest, rows: QuerySet[M]) -> HttpResponse:
            view = partial(act_on_many, request, act, rows, self.run)
            if not is_filled_in(request):
                return view()
            return once(request, request.get_full_path(), view, atomic=not act.commits_each)

        return action


def _permitted(request: HttpRequest, acts: Sequence[type[Act[M]]]) -> list[type[Act[M]]]:
    return [act for act in acts if request.user.has_perm(act.permission)]
