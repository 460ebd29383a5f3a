"""The hand-written reads of an action give just what the ORM would, field for field."""

from contextlib import suppress
from types import SimpleNamespace

import pytest
from django.contrib.auth import SESSION_KEY
from django.db import connection, transaction
from django.test import Client
from psycopg import OperationalError

from accounts.lockout import LockoutBackend
from accounts.models import Player, User
from accounts.sessions import SessionStore
from config.base.sql import Columns, CompressedJSONField, first_row
from daily.models import Board, Entry
from games.models import Deal, Game
from games.play.actions import read_for_action

pytestmark = pytest.mark.postgresql


def typed_values(row):
    values = {field.name: getattr(row, field.attname) for field in type(row)._meta.fields}
    return {name: (type(value), value) for name, value in values.items()}


def test_every_field_is_read_as_the_orm_reads_it(world, ann, django_assert_num_queries):
    ann.send("PATCH", "/api/v1/me", {"preferences": {"autoplay": False}})
    game_id = Game.objects.get(status="won").pk
    request = SimpleNamespace(session=SessionStore(ann.session.session_key))
    with django_assert_num_queries(1):
        game = read_for_action(game_id, request)
        assert SESSION_KEY in request.session
        found = {User: game.player.user, Player: game.player, Game: game, Deal: game.deal}
        values = {model: typed_values(row) for model, row in found.items()}
    user = LockoutBackend().get_user(ann.user.pk)
    assert typed_values(user) == typed_values(User.objects.get(pk=user.pk))
    assert user.player.preferences == {"autoplay": False}
    for model, row in found.items():
        assert values[model] == typed_values(model.objects.get(pk=row.pk))


def test_a_foreign_key_and_a_date_are_read_as_the_orm_reads_them(world):
    for model in (Entry, Board):
        columns, expected = Columns(model), model.objects.earliest("pk")
        sql = f"SELECT {columns.sql} FROM {model._meta.db_table} WHERE id = %s"
        assert typed_values(columns.build(first_row(sql, expected.pk))) == typed_values(expected)


def test_text_stays_text(db):
    text = "'); DROP TABLE games_game; -- $1 %s"
    assert first_row("SELECT CAST(%s AS text)", text) == (text,)


def test_a_connection_that_the_server_closed_costs_no_request(transactional_db):
    connection.ensure_connection()
    if connection.vendor == "postgresql":
        with suppress(OperationalError), connection.connection.cursor() as cursor:
            cursor.execute("SELECT pg_terminate_backend(pg_backend_pid())")
    assert Client().get("/healthz").status_code == 200


def test_a_frequent_statement_is_prepared_and_outlasts_a_rollback(transactional_db):
    sql = "SELECT CAST(%s AS integer) + 1"
    with suppress(KeyError), transaction.atomic():
        assert [first_row(sql, number) for number in range(4)] == [(1,), (2,), (3,), (4,)]
        raise KeyError
    assert [first_row(sql, number) for number in range(4)] == [(1,), (2,), (3,), (4,)]
    if connection.vendor == "postgresql":
        prepared = "SELECT count(*) FROM pg_prepared_statements WHERE statement LIKE %s"
        assert first_row(prepared, "SELECT CAST(% AS integer)%") == (1,)


def test_compressed_json_that_was_stored_still_opens():
    stored = bytes.fromhex("78f96ef74a288b46b70d9b93620109ab0d9f")
    assert CompressedJSONField().from_db_value(stored) == [{"verdict": "winnable", "better": None}]
