from datetime import timedelta
from typing import Any

from django.db import migrations, models
from django.utils import timezone


def follow_the_sites_days(apps: Any, schema_editor: Any) -> None:
    """No player has a zone yet, so every board keeps the times that it had."""
    apps.get_model("daily", "Board").objects.update(
        locks_at=models.F("opens_at"), final_at=models.F("ends_at") + timedelta(hours=1)
    )


class Migration(migrations.Migration):
    dependencies = [("daily", "0008_seasons_and_organisers")]

    operations = [
        migrations.AlterField(
            "board", "opens_at", models.DateTimeField(help_text="When its date begins in the site's zone.")
        ),
        migrations.AlterField(
            "board", "ends_at", models.DateTimeField(help_text="When its date ends in the site's zone.")
        ),
        migrations.AddField(
            "board",
            "locks_at",
            models.DateTimeField(default=timezone.now, help_text="When it begins for the site or any active player."),
            preserve_default=False,
        ),
        migrations.AddField(
            "board",
            "final_at",
            models.DateTimeField(default=timezone.now, help_text="When it closes. Only daily.zones moves it."),
            preserve_default=False,
        ),
        migrations.RunPython(follow_the_sites_days, migrations.RunPython.noop),
    ]
