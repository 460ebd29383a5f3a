from django.db import migrations, models
from django.db.migrations.state import StateApps
from django.db.models import Q


def clear_false_places(apps: StateApps, schema_editor: object) -> None:
    """A race whose first had forfeited or made no move has no places."""
    racers = apps.get_model("races", "Racer").objects
    never_moved = Q(progress=[]) & (Q(moves=0) | ~Q(seat__kind="person"))
    false_firsts = racers.filter(Q(status="forfeited") | never_moved, place=1)
    racers.filter(race__in=false_firsts.values("race")).update(place=None, points=0)


class Migration(migrations.Migration):
    dependencies = [("races", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="left_page",
            field=models.BooleanField(default=False, help_text="Until they next read the race."),
        ),
        migrations.AlterField(
            model_name="race",
            name="is_settled",
            field=models.BooleanField(default=False, help_text="Its places are final."),
        ),
        migrations.RunPython(clear_false_places),
    ]
