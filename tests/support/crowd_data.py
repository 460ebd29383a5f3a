"""What a crowd needs inside a site. The benchmarks also run this in earlier releases."""

import secrets
from importlib import import_module
from typing import Any

from django.db import connection
from django.test import Client

from accounts.models import User
from daily import days
from daily.boards.store import ensure_boards
from daily.models import Entry
from games.models import Game
from games.play.actions import act
from games.rules.actions import parse_action

# Up to 2.0.0 each action had a row.
IS_PACKED = hasattr(Game, "log_tail")


def enrol(players: int) -> tuple[str, list[str], list[str | None]]:
    """Today's position and line, and a session key for each new player.

    Sessions are made directly, since hashing passwords would measure something else.
    """
    deal = ensure_boards(days.today())[0].deal
    sessions = []
    for _ in range(players):
        client = Client()
        client.force_login(User.objects.create_user("p" + secrets.token_hex(6)))
        sessions.append(client.session.session_key)
    return deal.position, deal.line.split(), sessions


def stored_games() -> tuple[dict[str, list[str]], dict[str, int], list[Any]]:
    """Each game's log and version, and the games that won a daily board."""
    logs = {str(game.pk): _actions_of(game) for game in Game.objects.all()}
    versions = {str(pk): version for pk, version in Game.objects.values_list("pk", "version")}
    wins = Entry.objects.exclude(finished_at=None).values_list("game", flat=True)
    return logs, versions, list(wins)


def _actions_of(game: Any) -> list[str]:
    if not IS_PACKED:
        return list(game.log.values_list("text", flat=True))
    return [str(each.action) for each in import_module("games.log").read_log(game)]


def take_actions(game_id: str, actions: list[str]) -> int:
    """Past the limit on actions a minute. Returns the game's version."""
    game = Game.objects.get(pk=game_id)
    which: Any = [game] if IS_PACKED else [game.player, game.pk]
    return act(*which, game.version, list(map(parse_action, actions))).version


def postgresql_bytes() -> int:
    """The size of all tables and indexes, without the room that dead rows take."""
    with connection.cursor() as cursor:
        cursor.execute("VACUUM FULL")
        cursor.execute("SELECT pg_database_size(current_database())")
        return int(cursor.fetchone()[0])
