"""The ready-made roles, and the pages on which administrators make others."""

from typing import Any

from django import forms
from django.apps import AppConfig
from django.apps import apps as current_apps
from django.contrib import admin
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission
from django.db.migrations.state import StateApps
from django.db.models import Model, Q
from django.http import HttpRequest
from django.urls import reverse

from config.base.admin.acts import Act
from config.base.admin.pages import AdminWithActs
from config.base.errors import ApiError

ROLES = {
    "Deal editors": (
        *("view_deal", "add_deal", "change_deal", "view_batch"),
        *("view_board", "change_board", "delete_board"),
        *("view_puzzle", "change_puzzle"),
        "view_logentry",
    ),
    "Moderators": (
        *("view_entry", "change_entry", "view_player", "change_player"),
        *("view_report", "change_report", "view_league", "change_league"),
        *("view_word", "change_word"),
        *("view_board", "view_game"),
        *("view_lobby", "change_lobby"),
        *("view_invitation", "add_invitation", "change_invitation"),
        "view_logentry",
    ),
}


def create_groups(
    app_config: AppConfig, using: str, apps: StateApps | None = None, **_: Any
) -> None:
    models = apps or current_apps
    try:
        groups = models.get_model("auth", "Group").objects.using(using)
        permissions = models.get_model("auth", "Permission").objects.using(using)
    except LookupError:
        return  # migrated to a state without them
    # Those of the apps listed earlier exist by now; the log's would be made just after this.
    create_permissions(app_config, verbosity=0, using=using, apps=models)
    for name, codenames in ROLES.items():
        group, _created = groups.get_or_create(name=name)
        group.permissions.add(*permissions.filter(codename__in=codenames))


def _models_with_pages() -> list[str | None]:
    """Permissions on other tables would allow nothing."""
    registered = (model for model in current_apps.get_models() if admin.site.is_registered(model))
    return ["logentry", *(model._meta.model_name for model in registered)]


class GroupAct(Act[Group]):
    @classmethod
    def is_own(cls, request: HttpRequest, subject: Group) -> bool:
        return subject.user_set.filter(pk=request.user.pk or 0).exists()

    def touches_author(self, row: Model) -> bool:
        return isinstance(row, Group) and self.is_own(self.request, row)

    def state_of(self, subject: Group) -> object:
        return sorted(subject.permissions.values_list("pk", flat=True))


class ChangeGroup(GroupAct):
    slug = "edit"
    label = "Save the role"
    permission = "auth.change_group"
    explanation = "Everyone with this role has these permissions."

    name = forms.CharField(max_length=150)
    permissions = forms.ModelMultipleChoiceField(
        Permission.objects.none(),
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )

    def prepare(self) -> None:
        field = self.fields["permissions"]
        assert isinstance(field, forms.ModelMultipleChoiceField)
        offered = Q(content_type__model__in=_models_with_pages()) | Q(group__in=self.subjects)
        field.queryset = (
            Permission.objects.select_related("content_type").filter(offered).distinct()
        )
        for group in self.subjects:
            self.initial = {"name": group.name, "permissions": list(group.permissions.all())}

    def perform(self) -> str:
        group = self.subject if self.subjects else Group()
        name, permissions = self.cleaned_data["name"], self.cleaned_data["permissions"]
        if Group.objects.filter(name=name).exclude(pk=group.pk).exists():
            raise ApiError("name_taken", "Another role has that name.")
        group.name = name
        group.save()
        group.permissions.set(permissions)
        codes = ", ".join(each.codename for each in permissions) or "none"
        self.log([group], f"Permissions: {codes}.")
        return f"Saved the role {group}."


class AddGroup(ChangeGroup):
    slug = "add"
    label = "Add a role"
    permission = "auth.add_group"


class DeleteGroup(GroupAct):
    slug = "delete"
    label = "Delete"
    permission = "auth.delete_group"
    explanation = "Everyone with this role loses it."
    is_dangerous = True

    def perform(self) -> str:
        self.log(self.subjects, "Deleted.", is_deletion=True)
        self.subject.delete()
        self.next_url = reverse("admin:auth_group_changelist")
        return f"Deleted the role {self.subject}."


admin.site.unregister(Group)


@admin.register(Group)
class GroupAdmin(AdminWithActs[Group]):
    noun = "role"
    ordering = ("name",)
    page_template = "admin/group.html"
    list_acts = (AddGroup,)
    page_acts = (ChangeGroup, DeleteGroup)
    page_form = ChangeGroup
