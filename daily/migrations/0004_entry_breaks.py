from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('daily', '0003_fair_deals'),
    ]

    operations = [
        migrations.AddField(
            model_name='entry',
            name='breaks',
            field=models.PositiveSmallIntegerField(default=0),
        ),
    ]
