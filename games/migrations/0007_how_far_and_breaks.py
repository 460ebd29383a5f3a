from collections import defaultdict
from typing import Any

from django.db import migrations, models

from games.rules import VARIANTS, how_far
from games.rules.notation import read_piles

GAMES_AT_ONCE = 500


def measure_games(apps: Any, schema_editor: Any) -> None:
    """Where a game stands now has to do for its furthest: replaying every log would take hours."""
    games = apps.get_model("games", "Game").objects
    games.filter(status="won").update(how_far=100, furthest=100)
    begun = games.exclude(status="won").exclude(depth=0).order_by("pk")
    rest = rows = begun.values_list("pk", "variant", "deal__position", "position")
    while batch := list(rest[:GAMES_AT_ONCE]):
        ids_at = defaultdict(list)
        for pk, variant, *texts in batch:
            ids_at[how_far(*(read_piles(VARIANTS[variant], text) for text in texts))].append(pk)
        for figure, ids in ids_at.items():
            games.filter(pk__in=ids).update(how_far=figure, furthest=figure)
        rest = rows.filter(pk__gt=batch[-1][0])


def allow_breaks(apps: Any, schema_editor: Any) -> None:
    apps.get_model("games", "Game").objects.exclude(board_date=None).update(max_breaks=2)


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0006_fair_deals'),
    ]

    operations = [
        migrations.AddField(
            model_name='game',
            name='breaks',
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name='game',
            name='furthest',
            field=models.PositiveSmallIntegerField(default=0, help_text='The highest `how_far`.'),
        ),
        migrations.AddField(
            model_name='game',
            name='how_far',
            field=models.PositiveSmallIntegerField(default=0, help_text='0 at the deal, 100 if won.'),
        ),
        migrations.AddField(
            model_name='game',
            name='max_breaks',
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.RunPython(measure_games, migrations.RunPython.noop),
        migrations.RunPython(allow_breaks, migrations.RunPython.noop),
    ]
