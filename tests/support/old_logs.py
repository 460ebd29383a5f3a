"""Fills and checks a database whose logs have a row for each action, as up to 2.0.0."""

import time
from itertools import cycle, islice
from typing import Any
from unittest.mock import patch

from django.core.management import call_command
from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.models import QuerySet

from games.log import read_log
from games.models import Game, Review

UNPACKED = ("games", "0015_game_names")
ACTIONS = ("9S-6", "AH-F", "undo", "redo", "undo:12", "pause", "KD-1")
FINDINGS = [{"verdict": "winnable", "better": None, "odds": number / 50} for number in range(50)]
SCORES = {"skill": 70, "luck": 50, "marks": {"best": 9}}


def log_of(length: int) -> list[tuple[str, int]]:
    return [(text, 1500 * number) for number, text in enumerate(islice(cycle(ACTIONS), length))]


def fill(lengths: list[int]) -> None:
    """A game of each length, with its review."""
    call_command("migrate", *UNPACKED, verbosity=0)
    loader = MigrationLoader(connection)
    model = loader.project_state(list(loader.applied_migrations)).apps.get_model
    insert = "INSERT INTO games_loggedaction (game_id, text, at_ms, number) VALUES "
    with transaction.atomic(), connection.cursor() as cursor:
        player = model("accounts.Player").objects.create()
        deal = model("games.Deal").objects.create()
        games = [model("games.Game")(player=player, deal=deal, version=n) for n in lengths]
        model("games.Game").objects.bulk_create(games)
        review = model("games.Review")
        review.objects.bulk_create(review(game=g, findings=FINDINGS, scores=SCORES) for g in games)
        for game in filter(lambda game: game.version, games):
            rows = [(game.pk.hex, *each, n) for n, each in enumerate(log_of(game.version))]
            values = ", ".join(["(%s, %s, %s, %s)"] * len(rows))
            cursor.execute(insert + values, [value for row in rows for value in row])


def migrate() -> tuple[float, float]:
    """The seconds that it took, and this process's CPU seconds."""
    started, cpu = time.monotonic(), time.process_time()
    call_command("migrate", "games", verbosity=0)
    return time.monotonic() - started, time.process_time() - cpu


def fail_to_migrate(batches: int) -> int:
    """Stop after so many batches. Returns how many games they saved."""
    saves = iter([QuerySet.bulk_create] * batches)

    def save(rows: Any, batch: list[Any]) -> Any:
        return next(saves)(rows, batch)

    try:
        with patch.object(QuerySet, "bulk_create", save):
            migrate()
    except StopIteration:
        with connection.cursor() as cursor:
            cursor.execute("SELECT count(DISTINCT game_id) FROM games_logpart")
            return int(cursor.fetchone()[0])
    raise AssertionError("The migration was not cut short.")


def count_whole() -> int:
    """How many games have the log and the review that `fill` gave them."""
    reviews = Review.objects.values_list("pk", "findings", "scores")
    whole = {pk for pk, *stored in reviews if stored == [FINDINGS, SCORES]}
    return sum(
        [(str(each.action), each.at_ms) for each in read_log(game)] == log_of(game.version)
        for game in Game.objects.only("version", "log_tail")
        if game.pk in whole
    )
