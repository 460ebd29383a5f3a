from typing import Any

from django.db import migrations, models


def limit_daily_games(apps: Any, schema_editor: Any) -> None:
    """Their deal's secrecy implied these in the first release."""
    Deal, Game = apps.get_model("games", "Deal"), apps.get_model("games", "Game")
    closes_at = Deal.objects.filter(pk=models.OuterRef("deal_id")).values("secret_until")
    Game.objects.exclude(board_date=None).update(
        may_pause=False, may_resign=False, watched=True, limited_until=models.Subquery(closes_at)
    )


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0003_fierce_grade'),
    ]

    operations = [
        migrations.AddField(
            model_name='game',
            name='limited_until',
            field=models.DateTimeField(blank=True, help_text='From then on, everything is allowed.', null=True),
        ),
        migrations.AddField(
            model_name='game',
            name='may_get_help',
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name='game',
            name='may_pause',
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name='game',
            name='may_resign',
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name='game',
            name='time_counts',
            field=models.BooleanField(default=True, help_text='A win may be a best time.'),
        ),
        migrations.AddField(
            model_name='game',
            name='watched',
            field=models.BooleanField(default=False, help_text='Sends `game_changed`.'),
        ),
        migrations.AlterField(
            model_name='game',
            name='board_date',
            field=models.DateField(blank=True, help_text='A label, for the player.', null=True),
        ),
        migrations.AlterField(
            model_name='loggedaction',
            name='at_ms',
            field=models.PositiveBigIntegerField(help_text="The game's clock when it was made."),
        ),
        migrations.RunPython(limit_daily_games, migrations.RunPython.noop),
    ]
