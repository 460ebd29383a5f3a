from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from accounts.admin import account_acts as acts
from accounts.models import User
from accounts.names import spelling_key
from accounts.ways_in.managing import ways_in
from config.base.admin.lists import one_of
from config.base.admin.model_admin import AdminWithActs

KINDS = {"staff": ("Staff", Q(is_staff=True)), "players": ("Players", Q(is_staff=False))}


def matching(term: str, path: str = "") -> Q:
    """Users with this email address, or with this in their name, however it is spelt."""
    if not term:
        return Q()
    if "@" in term:
        return Q(**{f"{path}email__iexact": term})
    return Q(**{f"{path}spelling_key__contains": spelling_key(term)})


@admin.register(User)
class AccountAdmin(AdminWithActs[User]):
    list_display = ("username", "roles", "email", "last_login")
    list_filter = (one_of("kind", KINDS),)
    ordering = ("-pk",)
    search_fields = ("username",)
    search_help_text = "Find an account by part of a name, or by email address"
    noun = "account"
    page_template = "admin/accounts/account.html"
    list_acts = (acts.AddAccount,)
    page_acts = (acts.SetRoles, acts.SetPassword, acts.DeleteAccount)
    page_form = acts.SetRoles

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return super().get_queryset(request).prefetch_related("groups")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[User], search_term: str
    ) -> tuple[QuerySet[User], bool]:
        return queryset.filter(matching(search_term)), False

    def page_context(self, request: HttpRequest, subject: User) -> dict[str, Any]:
        return {"roles": self.roles(subject), "ways_in": ways_in(request, subject)}

    def roles(self, user: User) -> str:
        return acts.roles_in_words(user)
