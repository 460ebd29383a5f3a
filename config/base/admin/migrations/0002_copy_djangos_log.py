import json
from typing import Any

from django.db import migrations
from django.db.migrations.state import StateApps

DELETION = 3


def in_words(entry: Any) -> str:
    """Django's own forms wrote JSON, or nothing."""
    message: str = entry.change_message
    if message and not message.startswith("["):
        return message
    changes = [part["changed"] for part in json.loads(message or "[]") if "changed" in part]
    if fields := [field for change in changes for field in change["fields"]]:
        return f"Changed {', '.join(fields).lower()}."
    return {1: "Added.", DELETION: "Deleted."}.get(entry.action_flag, "Changed nothing.")


def copy_log(apps: StateApps, schema_editor: object) -> None:
    row = apps.get_model("staff", "LogRow")
    entries = apps.get_model("admin", "LogEntry").objects.select_related("user", "content_type")
    rows = [
        row(
            at=entry.action_time,
            author_id=entry.user_id,
            author_name=entry.user.username,
            kind=f"{kind.app_label}.{kind.model}" if (kind := entry.content_type) else "",
            subject_id=entry.object_id or "",
            subject_name=entry.object_repr,
            text=in_words(entry),
            is_deletion=entry.action_flag == DELETION,
        )
        for entry in entries.order_by("pk")
    ]
    row.objects.bulk_create(rows, batch_size=1000)


class Migration(migrations.Migration):
    dependencies = [
        ("staff", "0001_initial"),
        ("admin", "0003_logentry_add_action_flag_choices"),
        ("contenttypes", "0002_remove_content_type_name"),
    ]

    operations = [migrations.RunPython(copy_log, migrations.RunPython.noop)]
