"""The two writes of every action, in plain SQL: building them was a quarter of its cost."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections

from config.base.statements import run_statement
from games.models import Game

CHANGING = {
    *("version", "status", "position", "steps", "depth", "stuck", "circling"),
    *("moves", "undos", "acted_at", "finished_at", "clock_ms", "running_since"),
}
FIELDS = [field for field in Game._meta.concrete_fields if field.name in CHANGING]
UPDATE = f"UPDATE games_game SET {', '.join(f'{f.column} = %s' for f in FIELDS)} WHERE id = %s"


def save_turn(game: Game, taken: Sequence[tuple[str, int]]) -> None:
    """Store the game, and the text and time of the actions that brought it to its version."""
    connection = connections[DEFAULT_DB_ALIAS]
    game_id = Game._meta.pk.get_db_prep_value(game.pk, connection)
    values = [field.get_db_prep_save(getattr(game, field.name), connection) for field in FIELDS]
    log: list[Any] = []
    for number, (text, at_ms) in enumerate(taken, game.version - len(taken)):
        log += [game_id, number, text, at_ms]
    run_statement(connection, UPDATE, [*values, game_id])
    run_statement(connection, _insert(len(taken)), log)


@cache
def _insert(rows: int) -> str:
    values = ", ".join(["(%s, %s, %s, %s)"] * rows)
    return f"INSERT INTO games_loggedaction (game_id, number, text, at_ms) VALUES {values}"
