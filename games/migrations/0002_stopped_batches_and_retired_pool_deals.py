from django.db import migrations, models
from django.db.migrations.state import StateApps


def count_what_stopped_imports_left(apps: StateApps, schema_editor: object) -> None:
    for batch in apps.get_model("games", "Batch").objects.filter(kind="import"):
        batch.left_undone = batch.deals.filter(verdict="", pending_seconds=None).count()
        batch.save(update_fields=["left_undone"])


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0001_initial'),
    ]

    operations = [
        migrations.AddField(
            model_name='batch',
            name='left_undone',
            field=models.PositiveIntegerField(db_default=0, default=0, help_text='Deals not yet made or solved when it was stopped.'),
        ),
        migrations.AddField(
            model_name='deal',
            name='retired_from_pool',
            field=models.BooleanField(db_default=False, default=False, help_text='Goes back to its pool if it is brought back.'),
        ),
        migrations.RunPython(count_what_stopped_imports_left, migrations.RunPython.noop),
    ]
