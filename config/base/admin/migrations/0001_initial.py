import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='SentForm',
            fields=[
                ('key', models.CharField(max_length=32, primary_key=True, serialize=False)),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
                ('working_on', models.CharField(help_text='A model, while the work lasts.', max_length=200, null=True, unique=True)),
                ('next_url', models.TextField(blank=True, help_text='Set once it is done.')),
            ],
            options={
                'default_permissions': (),
            },
        ),
        migrations.CreateModel(
            name='LogRow',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
                ('author_name', models.TextField()),
                ('kind', models.CharField(help_text="The subject's model, as `daily.board`.", max_length=200)),
                ('subject_id', models.CharField(max_length=200)),
                ('subject_name', models.TextField()),
                ('text', models.TextField()),
                ('is_own', models.BooleanField(default=False, help_text="It touched the author's own play.")),
                ('is_deletion', models.BooleanField(default=False)),
                ('author', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'ordering': ['-pk'],
                'default_permissions': (),
                'indexes': [models.Index(fields=['kind', 'subject_id'], name='log_subject')],
            },
        ),
    ]
