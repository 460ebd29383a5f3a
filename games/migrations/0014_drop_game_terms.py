from django.db import migrations

# Apart from the migration that fills `mode`: PostgreSQL alters no table with updates pending.
FIELDS = ["may_pause", "may_resign", "may_get_help", "max_breaks", "watched"]


class Migration(migrations.Migration):
    dependencies = [("games", "0013_game_mode")]

    operations = [migrations.RemoveField(model_name="game", name=name) for name in FIELDS]
