"""The two writes of every action, in plain SQL: the ORM takes longer to build them than to run."""

from collections.abc import Sequence
from itertools import chain

from django.db import DEFAULT_DB_ALIAS, connections

from config.base.rows import Columns
from games.models import Game

# Every field is compared, so that a new one cannot be forgotten.
FIELDS = Columns(Game).fields
INSERT = "INSERT INTO games_loggedaction (game_id, number, text, at_ms) VALUES "


def save_turn(before: Game, game: Game, taken: Sequence[tuple[str, int]]) -> None:
    """Store what changed in the game, and the text and time of the actions that changed it."""
    connection = connections[DEFAULT_DB_ALIAS]
    changes = {
        f'"{field.column}" = %s': field.get_db_prep_save(value, connection)
        for field in FIELDS
        if (value := getattr(game, field.attname)) != getattr(before, field.attname)
    }
    update = f"UPDATE games_game SET {', '.join(changes)} WHERE id = %s"
    numbered = enumerate(taken, game.version - len(taken))
    log = [(game.pk.hex, number, text, at_ms) for number, (text, at_ms) in numbered]
    with connection.cursor() as cursor:
        cursor.execute(update, [*changes.values(), game.pk.hex])
        cursor.execute(INSERT + ", ".join(["(%s, %s, %s, %s)"] * len(log)), list(chain(*log)))
