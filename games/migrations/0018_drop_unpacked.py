from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("games", "0017_pack_logs_and_reviews")]

    operations = [
        migrations.DeleteModel(name="LoggedAction"),
        migrations.RemoveField(model_name="review", name="plain_findings"),
    ]
