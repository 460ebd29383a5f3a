"""Stands for tests/support/crowd_data.py inside 1.0.0, whose modules are looked up by name."""

import secrets
from typing import Any

from django.apps import apps
from django.test import Client
from django.utils.module_loading import import_string


def _rows(model: str) -> Any:
    return apps.get_model(model).objects


def enrol(players: int) -> tuple[str, list[str], list[str | None]]:
    deal = import_string("daily.boards.ensure_todays_boards")()[0].deal
    sessions = []
    for _ in range(players):
        client = Client()
        client.force_login(_rows("accounts.User").create_user("p" + secrets.token_hex(6)))
        sessions.append(client.session.session_key)
    return deal.position, deal.line.split(), sessions


def stored_games() -> tuple[dict[str, list[str]], dict[str, int], list[Any]]:
    versions = {
        str(pk): version for pk, version in _rows("games.Game").values_list("pk", "version")
    }
    logs: dict[str, list[str]] = {game: [] for game in versions}
    for game, text in _rows("games.LoggedAction").values_list("game_id", "text").order_by("number"):
        logs[str(game)].append(text)
    wins = _rows("daily.Entry").exclude(finished_at=None).values_list("game", flat=True)
    return logs, versions, list(wins)
