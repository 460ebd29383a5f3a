"""Functions that make or read a running site's data, for `Site.call`."""

import secrets
from typing import Any

from django.apps import apps
from django.conf import settings
from django.contrib.auth.models import Group
from django.test import Client

from accounts.models import User
from daily.boards import ensure_todays_boards
from daily.models import Entry
from games.deals import making, pool
from games.models import Deal, Game, LoggedAction


def count(model: str) -> int:
    """The rows of a model such as "daily.Board"."""
    return int(apps.get_model(model).objects.count())


def create_staff(name: str, password: str, role: str) -> None:
    user = User.objects.create_user(name, password=password, is_staff=True)
    user.groups.add(Group.objects.get(name=role))


def enrol(players: int) -> tuple[str, list[str], list[str | None]]:
    """Today's position and line, and a session key for each new player.

    Sessions are made directly, since hashing passwords would measure something else.
    """
    deal = ensure_todays_boards()[0].deal
    sessions = []
    for _ in range(players):
        client = Client()
        client.force_login(User.objects.create_user("p" + secrets.token_hex(6)))
        sessions.append(client.session.session_key)
    return deal.position, deal.line.split(), sessions


def stored_games() -> tuple[dict[str, list[str]], dict[str, int], list[Any]]:
    """Each game's log and version, and the games that won a daily board."""
    logs: dict[str, list[str]] = {str(pk): [] for pk in Game.objects.values_list("pk", flat=True)}
    for game_id, text in LoggedAction.objects.values_list("game_id", "text").order_by("number"):
        logs[str(game_id)].append(text)
    versions = {str(pk): version for pk, version in Game.objects.values_list("pk", "version")}
    wins = Entry.objects.exclude(finished_at=None).values_list("game", flat=True)
    return logs, versions, list(wins)


def workers_are_done() -> bool:
    full = min(pool.levels().values()) >= settings.YUKON_POOL_SIZE
    return full and not Deal.objects.filter(hints_pending=True).exists()


def empty_pools() -> None:
    Deal.objects.update(pooled=False)


def queue_hard_deals(deals: int, seconds_each: float) -> None:
    made = [making.new_deal(making.shuffle("hard"), Deal.Source.IMPORTED) for _ in range(deals)]
    making.request_solve([deal.pk for deal in Deal.objects.bulk_create(made)], seconds_each)
