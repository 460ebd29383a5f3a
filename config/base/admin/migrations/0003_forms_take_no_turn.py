from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("staff", "0002_copy_djangos_log")]

    operations = [migrations.RemoveField(model_name="sentform", name="working_on")]
