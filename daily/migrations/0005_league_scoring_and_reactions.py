import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ('daily', '0004_entry_breaks'),
    ]

    operations = [
        migrations.AddField(
            model_name='entry',
            name='reached',
            field=models.PositiveSmallIntegerField(blank=True, help_text='How far it got before the close. Null if begun late.', null=True),
        ),
        migrations.AddField(
            model_name='league',
            name='scoring',
            field=models.CharField(choices=[('time', 'Time'), ('moves', 'Moves'), ('friendly', 'Friendly')], default='time', max_length=16),
        ),
        migrations.AddField(
            model_name='league',
            name='variant',
            field=models.CharField(blank=True, choices=[('kings', 'Yukon Kings'), ('hard', 'Yukon, Hard'), ('medium', 'Yukon, Medium'), ('easy', 'Yukon, Easy')], help_text='Blank if all count.', max_length=16),
        ),
        migrations.CreateModel(
            name='Reaction',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(choices=[('star', 'Star'), ('fire', 'Fire'), ('wow', 'Wow'), ('heart', 'Heart'), ('clover', 'Clover')], max_length=16)),
                ('board', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='reactions', to='daily.board')),
                ('giver', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='reactions_given', to='daily.membership')),
                ('receiver', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='reactions_received', to='daily.membership')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('receiver', 'board', 'giver'), name='one_reaction')],
            },
        ),
    ]
