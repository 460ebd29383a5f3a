from typing import Any

from django.db import migrations
from django.db.models import Count, F, OuterRef, Subquery, Value
from django.db.models.functions import Least

STEP = 25


def store_reach(apps: Any, schema_editor: Any) -> None:
    """How far a game is now stands in for how far it was at the close. Only a win in time is 100."""
    entries = apps.get_model("daily", "Entry").objects
    games = apps.get_model("games", "Game").objects.filter(pk=OuterRef("game_id"))
    entries.filter(late=False, finished_at__isnull=False).update(reached=100)
    begun_on_the_day = entries.filter(reached=None, game__started_at__lt=F("board__ends_at"))
    begun_on_the_day.update(reached=Least(Subquery(games.values("furthest")), Value(99)))


def count_turnout(apps: Any, schema_editor: Any) -> None:
    tally = apps.get_model("daily", "Tally")
    entries = apps.get_model("daily", "Entry").objects.filter(reached__isnull=False)
    band = F("reached") - F("reached") % STEP + F("player_id") % STEP
    bands = entries.exclude(state="disqualified").values_list("board__variant", "board__date", band)
    tally.objects.bulk_create(
        (
            tally(ladder=f"{variant}/reached/{day}", band=band, size=size)
            for variant, day, band, size in bands.annotate(size=Count("pk"))
        ),
        batch_size=1000,
    )


def forget_turnout(apps: Any, schema_editor: Any) -> None:
    apps.get_model("daily", "Tally").objects.filter(ladder__contains="/reached/").delete()


class Migration(migrations.Migration):
    dependencies = [
        ("daily", "0005_league_scoring_and_reactions"),
        ("games", "0007_how_far_and_breaks"),
    ]

    operations = [
        migrations.RunPython(store_reach, migrations.RunPython.noop),
        migrations.RunPython(count_turnout, forget_turnout),
    ]
