"""Accounts, for administrators: who is staff, in which role, and passwords."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.models import Group
from django.core.exceptions import ValidationError
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from accounts.models import User
from accounts.names import spelling_key
from config.base.admin.acts import WHY_LENGTH
from config.base.admin.lists import QuickList, one_of

KINDS = {"staff": ("Staff", Q(is_staff=True)), "players": ("Players", Q(is_staff=False))}


def matching(term: str, path: str = "") -> Q:
    """Users with this email address, or with this in their name, however it is spelt."""
    if not term:
        return Q()
    if "@" in term:
        return Q(**{f"{path}email__iexact": term})
    return Q(**{f"{path}spelling_key__contains": spelling_key(term)})


class RolesForm(forms.ModelForm[User]):
    groups = forms.ModelMultipleChoiceField(
        Group.objects.order_by("name"),
        label="Roles",
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="Anyone with a role can log in to the admin.",
    )
    is_superuser = forms.BooleanField(
        label="Administrator", required=False, help_text="Can do everything, and give roles."
    )
    why = forms.CharField(
        label="Why (optional)",
        max_length=WHY_LENGTH,
        required=False,
        help_text="Goes in the log, with your name.",
    )

    def clean_is_superuser(self) -> bool:
        chosen: bool = self.cleaned_data["is_superuser"]
        others = User.objects.filter(is_superuser=True, is_active=True).exclude(pk=self.instance.pk)
        if self.instance.is_superuser and not chosen and not others.exists():
            raise ValidationError("Make someone else an administrator first.")
        return chosen

    def save(self, commit: bool = True) -> User:
        self.instance.is_staff = self.instance.is_superuser or bool(self.cleaned_data["groups"])
        return super().save(commit)


@admin.register(User)
class AccountAdmin(QuickList[User], UserAdmin[User]):
    form = RolesForm
    change_form_template = "admin/accounts/account.html"
    fieldsets = ((None, {"fields": ("groups", "is_superuser", "why")}),)
    add_fieldsets = ((None, {"fields": ("username", "password1", "password2")}),)
    filter_horizontal = ()
    list_display = ("username", "roles", "email", "last_login")
    list_filter = (one_of("kind", KINDS),)
    ordering = ("-pk",)
    search_help_text = "Find an account by part of a name, or by email address"
    actions = None
    noun = "account"

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return super().get_queryset(request).prefetch_related("groups")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[User], search_term: str
    ) -> tuple[QuerySet[User], bool]:
        return queryset.filter(matching(search_term)), False

    def construct_change_message(
        self, request: HttpRequest, form: Any, formsets: Any, add: bool = False
    ) -> Any:
        if not isinstance(form, RolesForm):
            return super().construct_change_message(request, form, formsets, add)
        roles = self.roles(User.objects.get(pk=form.instance.pk)) or "none"
        why = form.cleaned_data["why"]
        return f"Roles: {roles}." + (f" Why: {why}" if why else "")

    def get_deleted_objects(
        self, objs: Iterable[User], request: HttpRequest
    ) -> tuple[list[str], dict[str, int], set[str], list[str]]:
        """Django would refuse, as nobody may delete a game, or else list its every move."""
        users = list(objs)
        lost = [f"{user}, with all their games, results and league places" for user in users]
        kept = [
            f"The log's record of what {user} did. Take away their roles, or ban them, instead."
            for user in users
            if user == request.user or LogEntry.objects.filter(user=user).exists()
        ]
        return lost, {"accounts": len(users)}, set(), kept

    def roles(self, user: User) -> str:
        groups = [group.name for group in user.groups.all()]
        return ", ".join(["Administrator"] * user.is_superuser + groups)
