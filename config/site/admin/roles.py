"""The ready-made groups. Every migration gives them these permissions, and takes none away."""

from typing import Any

from django.apps import AppConfig
from django.apps import apps as current_apps
from django.contrib.auth.management import create_permissions
from django.db.migrations.state import StateApps

ROLES = {
    "Deal editors": (
        *("view_deal", "add_deal", "change_deal", "view_batch"),
        *("view_board", "change_board", "delete_board"),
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
