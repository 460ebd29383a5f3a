"""What benchmarks.load.game_size runs inside its site."""

from datetime import timedelta

from django.db import connection

from games.models import Game, Review


def backdate_for_line(game_id: str, move_ms: int) -> list[str]:
    """The deal's winning line. The game now began long enough ago to have played it."""
    game = Game.objects.get(pk=game_id)
    line = game.deal.line.split()
    began = game.started_at - timedelta(milliseconds=move_ms * len(line))
    Game.objects.filter(pk=game_id).update(started_at=began, acted_at=began, running_since=began)
    return line


def count_reviews() -> int:
    return Review.objects.filter(findings__isnull=False).count()


def postgresql_bytes() -> dict[str, int]:
    """The size of each table with its indexes, without the room that dead rows take."""
    with connection.cursor() as cursor:
        cursor.execute("VACUUM FULL")
        cursor.execute("SELECT relname, pg_total_relation_size(relid) FROM pg_stat_user_tables")
        return dict(cursor.fetchall())
