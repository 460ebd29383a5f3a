"""The two writes of every action, in plain SQL: the ORM takes longer to build them than to run."""

from collections.abc import Sequence
from itertools import chain

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field

from games.models import Game

# Every field, so that a new one cannot be forgotten.
FIELDS = [f for f in Game._meta.get_fields() if isinstance(f, Field) and not f.primary_key]
UPDATE = f"UPDATE games_game SET {', '.join(f'{f.column} = %s' for f in FIELDS)} WHERE id = %s"
INSERT = "INSERT INTO games_loggedaction (game_id, number, text, at_ms) VALUES "


def save_turn(game: Game, taken: Sequence[tuple[str, int]]) -> None:
    """Store the game, and the text and time of the actions that brought it to its version."""
    connection = connections[DEFAULT_DB_ALIAS]
    values = [field.get_db_prep_save(getattr(game, field.attname), connection) for field in FIELDS]
    numbered = enumerate(taken, game.version - len(taken))
    log = [(game.pk.hex, number, text, at_ms) for number, (text, at_ms) in numbered]
    with connection.cursor() as cursor:
        cursor.execute(UPDATE, [*values, game.pk.hex])
        cursor.execute(INSERT + ", ".join(["(%s, %s, %s, %s)"] * len(log)), list(chain(*log)))
