from django.db import migrations, models
from django.db.migrations.state import StateApps

MODES = [
    ("shuffle", "Shuffle"),
    ("custom", "Typed-in position"),
    ("offline", "Offline"),
    ("daily", "Daily board"),
    ("race", "Race"),
]


def fill_modes(apps: StateApps, schema_editor: object) -> None:
    games = apps.get_model("games", "Game").objects
    games.filter(deal__source="custom").update(mode="custom")
    games.filter(deal__source="offline").update(mode="offline")
    games.filter(may_get_help=False).update(mode="race")
    games.exclude(board_date=None).update(mode="daily")


class Migration(migrations.Migration):
    dependencies = [("games", "0012_review_nodes")]

    operations = [
        migrations.AddField(
            model_name="game",
            name="mode",
            field=models.CharField(choices=MODES, default="shuffle", max_length=16),
        ),
        migrations.RunPython(fill_modes),
    ]
