"""What a crowd needs inside a site."""

import secrets
from typing import Any

from django.test import Client

from accounts.models import Player, User
from daily import days
from daily.boards.store import ensure_boards
from daily.models import Entry
from games.log import read_log
from games.models import Game
from games.play.actions import act
from games.rules.actions import parse_action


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
    # The page gives each account a zone.
    Player.objects.update(time_zone="UTC")
    return deal.position, deal.line.split(), sessions


def stored_games() -> tuple[dict[str, list[str]], dict[str, int], list[Any]]:
    """Each game's log and version, and the games that won a daily board."""
    logs = {
        str(game.pk): [str(each.action) for each in read_log(game)] for game in Game.objects.all()
    }
    versions = {str(pk): version for pk, version in Game.objects.values_list("pk", "version")}
    wins = Entry.objects.exclude(finished_at=None).values_list("game", flat=True)
    return logs, versions, list(wins)


def take_actions(game_id: str, actions: list[str]) -> int:
    """Past the limit on actions a minute. Returns the game's version."""
    game = Game.objects.get(pk=game_id)
    return act(game, game.version, list(map(parse_action, actions))).version
