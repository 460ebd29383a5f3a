from datetime import UTC, date, datetime, time, timedelta
from typing import Any

from django.db import migrations, models
from django.utils import timezone


def midnight(day: date) -> datetime:
    return datetime.combine(day, time.min, timezone.get_default_timezone()).astimezone(UTC)


def store_times(apps: Any, schema_editor: Any) -> None:
    """A board's deal is secret until an hour after its day, in the zone that it was played in."""
    endings = {}
    for board in apps.get_model("daily", "Board").objects.select_related("deal").order_by("date"):
        closes_at = board.deal.secret_until
        by_zone = midnight(board.date + timedelta(days=1))
        board.ends_at = endings[board.date] = closes_at - timedelta(hours=1) if closes_at else by_zone
        length = by_zone - midnight(board.date)
        board.opens_at = endings.get(board.date - timedelta(days=1), board.ends_at - length)
        board.offered = board.opens_at <= timezone.now() or board.entries.exists()
        board.save()


def carry_over_endings(apps: Any, schema_editor: Any) -> None:
    entries = apps.get_model("daily", "Entry").objects
    entries.filter(game__status="resigned").update(resigned=True)
    entries.filter(resigned=True, state="playing").update(state="unranked")
    doubted = entries.filter(state__in=["held", "disqualified"]).values("game_id")
    apps.get_model("games", "Game").objects.filter(pk__in=doubted).update(time_counts=False)


class Migration(migrations.Migration):
    dependencies = [("daily", "0001_initial"), ("games", "0004_game_terms")]

    operations = [
        migrations.AddField(
            "board", "opens_at", models.DateTimeField(default=timezone.now), preserve_default=False
        ),
        migrations.AddField(
            "board",
            "ends_at",
            models.DateTimeField(default=timezone.now, help_text="A game begun from then on is unranked."),
            preserve_default=False,
        ),
        migrations.AddField(
            "board", "offered", models.BooleanField(default=False, help_text="The site was up on its day.")
        ),
        migrations.AddField("entry", "resigned", models.BooleanField(default=False)),
        migrations.RunPython(store_times, migrations.RunPython.noop),
        migrations.RunPython(carry_over_endings, migrations.RunPython.noop),
    ]
