from django.db import migrations, models
from django.db.migrations.state import StateApps


def mark_chosen_boards(apps: StateApps, schema_editor: object) -> None:
    """Only the log tells a board that staff regenerated or swapped from one that a worker made."""
    log = apps.get_model("staff", "LogRow").objects
    choices = log.filter(kind="daily.board", text__regex=r"^(Scheduled|Replaced|Swapped) ")
    logged = {int(pk) for pk in choices.values_list("subject_id", flat=True)}
    boards = apps.get_model("daily", "Board").objects
    boards.filter(models.Q(pk__in=logged) | ~models.Q(deal__source="daily")).update(chosen=True)


class Migration(migrations.Migration):

    dependencies = [
        ('daily', '0002_board_times'),
        ('staff', '0002_copy_djangos_log'),
    ]

    operations = [
        migrations.CreateModel(
            name='WeekdayGrade',
            fields=[
                ('weekday', models.PositiveSmallIntegerField(help_text='0 is Monday.', primary_key=True, serialize=False)),
                ('grade', models.CharField(choices=[('gentle', 'Gentle'), ('moderate', 'Moderate'), ('tough', 'Tough'), ('hard', 'Fierce')], max_length=16)),
            ],
            options={
                'default_permissions': (),
            },
        ),
        migrations.AddField(
            model_name='board',
            name='chosen',
            field=models.BooleanField(db_default=False, default=False, help_text='Staff chose its deal, so no worker replaces it.'),
        ),
        migrations.RunPython(mark_chosen_boards, migrations.RunPython.noop),
    ]
