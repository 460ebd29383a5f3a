from typing import Any

from django.db import migrations, models


def mark_boards(apps: Any, schema_editor: Any) -> None:
    """In the first release, only a board's deal had this time."""
    apps.get_model("games", "Deal").objects.exclude(secret_until=None).update(scheduled=True)


class Migration(migrations.Migration):
    dependencies = [("games", "0009_coach")]

    operations = [
        migrations.AddField(
            "deal",
            "scheduled",
            models.BooleanField(
                default=False, db_default=False, help_text="Has a date, so it cannot be retired."
            ),
        ),
        migrations.RunPython(mark_boards, migrations.RunPython.noop),
    ]
