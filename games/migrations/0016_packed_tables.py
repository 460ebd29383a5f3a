import django.db.models.deletion
from django.db import migrations, models

import config.base.sql


class Migration(migrations.Migration):
    dependencies = [("games", "0015_game_names")]

    operations = [
        migrations.AddField(
            model_name="game",
            name="log_tail",
            field=models.BinaryField(default=b"", help_text="The newest actions. See games.log."),
        ),
        migrations.CreateModel(
            name="LogPart",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "game_id",
                        "start",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="log_parts",
                        to="games.game",
                    ),
                ),
                (
                    "start",
                    models.PositiveIntegerField(
                        help_text="The game's version before these actions."
                    ),
                ),
                ("stop", models.PositiveIntegerField(help_text="Its version after them.")),
                ("packed", models.BinaryField()),
            ],
            options={"ordering": ["start"]},
        ),
        migrations.RenameField(model_name="review", old_name="findings", new_name="plain_findings"),
        migrations.AddField(
            model_name="review",
            name="findings",
            field=config.base.sql.CompressedJSONField(
                help_text="For each frame, its verdict, odds and mark. Null until done.", null=True
            ),
        ),
    ]
