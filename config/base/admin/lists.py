"""Lists that stay quick on any table, and that tell nothing but their columns."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from django.contrib import admin
from django.core.paginator import Page, Paginator
from django.db.models import Model, Q, QuerySet
from django.http import HttpRequest, HttpResponse

from config.base.admin.acts import M

MAX_COUNTED = 10_000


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
        """Django would take `?position__contains=`, and so spell out a secret by trial."""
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
    """The id that the text spells, or 0, which no row has."""
    return int(text) if text.isdecimal() and len(text) < 19 else 0
