from django.db import migrations, models
from django.db.migrations.state import StateApps


def mark_face_up_deals(apps: StateApps, schema_editor: object) -> None:
    deals = apps.get_model("games", "Deal").objects
    deals.filter(variant__in=["medium", "easy"], verdict="winnable").update(fair=True, fair_tested=True)


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0005_review_turns'),
    ]

    operations = [
        migrations.AddField(
            model_name='batch',
            name='fair',
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name='deal',
            name='fair',
            field=models.BooleanField(db_default=False, default=False, help_text='The careful player wins it reliably.'),
        ),
        migrations.AddField(
            model_name='deal',
            name='fair_tested',
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddIndex(
            model_name='deal',
            index=models.Index(condition=models.Q(('source__in', ['daily', 'generated', 'imported']), ('fair_tested', False), ('verdict', 'winnable')), fields=['id'], name='deal_untested'),
        ),
        migrations.RunPython(mark_face_up_deals, migrations.RunPython.noop),
    ]
