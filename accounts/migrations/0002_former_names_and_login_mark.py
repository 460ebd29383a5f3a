import accounts.models
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models
from django.db.migrations.state import StateApps


def end_logins_of_the_banned(apps: StateApps, schema_editor: object) -> None:
    apps.get_model("accounts", "User").objects.filter(is_active=False).update(login_mark="banned")


class Migration(migrations.Migration):

    dependencies = [
        ('accounts', '0001_initial'),
    ]

    operations = [
        migrations.AddField(
            model_name='user',
            name='login_mark',
            field=models.CharField(db_default='', default='', editable=False, max_length=16),
        ),
        migrations.CreateModel(
            name='FormerName',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('username', models.CharField(max_length=40)),
                ('spelling_key', accounts.models.NameKeyField(db_index=True, editable=False)),
                ('shape_key', accounts.models.NameKeyField(db_index=True, editable=False)),
                ('until', models.DateTimeField(default=django.utils.timezone.now, help_text='When it was changed.')),
                ('by_staff', models.BooleanField(default=False)),
                ('seen', models.BooleanField(default=False, help_text='The user has dismissed the notice.')),
                ('user', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='former_names', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.RunPython(end_logins_of_the_banned, migrations.RunPython.noop),
    ]
