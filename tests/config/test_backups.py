"""Refusals and id counters. tests/releases/ has the round trips."""

import gzip
import json
from datetime import timedelta
from unittest.mock import MagicMock

import pytest
import time_machine
from django.core.management import CommandError, call_command
from django.core.management.color import no_style
from django.core.management.commands import migrate
from django.db import connection
from django.utils import timezone

from accounts.models import Player, User
from config.base import heartbeat
from config.base.admin.acts import history_of
from config.base.admin.models import LogRow
from config.ops import backups, id_counters

pytestmark = pytest.mark.django_db(transaction=True)


def without_a_row(content):
    lines = gzip.decompress(content).splitlines(keepends=True)
    lines.remove(next(line for line in lines if line.startswith(b"[")))
    return gzip.compress(b"".join(lines))


def from_a_later_release(content):
    header, rest = gzip.decompress(content).split(b"\n", 1)
    later = json.loads(header) | {"migrations": [["games", "9999_future"]]}
    return gzip.compress(json.dumps(later).encode() + b"\n" + rest)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (bytes, "has players"),
        (lambda content: content[:-20], "damaged or incomplete"),
        (gzip.decompress, "has players"),
        (lambda content: gzip.decompress(content)[:-5], "damaged or incomplete"),
        (lambda content: b"SQLite format 3\0\xff", "not a Yukon backup"),
        (lambda content: gzip.compress(b"[]"), "not a Yukon backup"),
        (without_a_row, "incomplete"),
        (from_a_later_release, "later release"),
    ],
)
def test_a_restore_that_would_lose_data_is_refused(ann, tmp_path, spoil, cause):
    path = tmp_path / "backup.gz"
    call_command("backup", path)
    assert path.stat().st_mode & 0o777 == 0o600
    path.write_bytes(spoil(path.read_bytes()))
    with pytest.raises(CommandError, match=cause):
        call_command("restore", path)
    assert User.objects.get() == ann.user


@pytest.mark.parametrize(("is_running", "cause"), [(True, "is running"), (False, "has players")])
def test_a_restore_tells_a_running_site_from_one_that_has_just_stopped(
    ann, tmp_path, monkeypatch, is_running, cause
):
    path = tmp_path / "backup.gz"
    call_command("backup", path)

    def sleep(_):
        clock.shift(timedelta(seconds=heartbeat.INTERVAL_SECONDS))
        if is_running:
            heartbeat.record("bulk")

    monkeypatch.setattr(heartbeat.time, "sleep", sleep)
    with time_machine.travel(timezone.now(), tick=False) as clock:
        heartbeat.record("bulk")
        with pytest.raises(CommandError, match=cause):
            call_command("restore", path)


def test_a_backup_replaces_only_an_earlier_backup(tmp_path):
    path, database = tmp_path / "backup.gz", tmp_path / "yukon.sqlite3"
    path.touch()
    call_command("backup", path)
    call_command("backup", path)
    database.write_bytes(b"SQLite format 3\0")
    for other in (database, tmp_path):
        with pytest.raises(CommandError, match="is not a backup"):
            call_command("backup", other)
    assert database.read_bytes() == b"SQLite format 3\0"


def test_a_restore_replaces_an_administrator_who_has_not_played(owner, tmp_path, monkeypatch):
    path = tmp_path / "backup.gz"
    call_command("backup", path)
    # Making the tables anew takes seconds.
    monkeypatch.setattr(connection, "schema_editor", MagicMock())
    monkeypatch.setattr(backups, "MigrationExecutor", MagicMock())
    User.objects.create_superuser("host")
    call_command("restore", path)
    assert User.objects.get() == owner.user

    owner.new_game()
    with pytest.raises(CommandError, match="yukon flush"):
        call_command("restore", path)
    call_command("flush", interactive=False)
    call_command("restore", path)
    assert User.objects.get() == owner.user


def test_a_table_longer_than_a_batch_is_written_whole(ann, bob, tmp_path, monkeypatch):
    ann.play(ann.new_game(), "pause", "resume", "pause")
    call_command("backup", tmp_path / "whole.gz")
    monkeypatch.setattr(backups, "BATCH_ROWS", 1)
    call_command("backup", tmp_path / "batched.gz")
    whole, batched = ((tmp_path / name).read_bytes() for name in ("whole.gz", "batched.gz"))
    assert gzip.decompress(whole) == gzip.decompress(batched)


def test_a_backup_to_a_missing_folder_says_so(tmp_path):
    with pytest.raises(CommandError, match="Cannot write"):
        call_command("backup", tmp_path / "missing" / "backup.gz")


def forget_counters(*_, **__):
    tables = [{"table": model._meta.db_table, "column": "id"} for model in (User, Player)]
    connection.ops.execute_sql_flush(connection.ops.sequence_reset_by_name_sql(no_style(), tables))


@pytest.mark.parametrize("has_counters", [True, False], ids=["today's", "2.0.0's"])
def test_after_a_restore_a_newcomer_inherits_nothing(guest, tmp_path, monkeypatch, has_counters):
    gone = User.objects.create_user("gone")
    LogRow.objects.create(kind="accounts.user", subject_id=gone.pk, text="Banned.")
    guest.new_game()
    last_player = Player.objects.latest("pk").pk
    Player.objects.all().delete()
    User.objects.all().delete()
    path = tmp_path / "backup.gz"
    call_command("backup", path)
    header, rest = gzip.decompress(path.read_bytes()).split(b"\n", 1)
    header = json.loads(header)
    assert header["last_ids"]["accounts_player"] == last_player
    if not has_counters:
        del header["last_ids"]
    path.write_bytes(json.dumps(header).encode() + b"\n" + rest)

    # Making the tables anew takes seconds, and this is all that it changes here.
    monkeypatch.setattr(backups, "_drop_unused_tables", forget_counters)
    monkeypatch.setattr(backups, "MigrationExecutor", MagicMock())
    call_command("restore", path)

    newcomer = User.objects.create_user("newcomer")
    assert (LogRow.objects.count(), history_of(newcomer).count()) == (1, 0)
    assert newcomer.player.pk > last_player


def test_a_migration_that_rebuilds_a_table_keeps_its_counter(monkeypatch):
    last = Player.objects.create().pk
    Player.objects.all().delete()
    monkeypatch.setattr(migrate.Command, "handle", forget_counters)
    call_command("migrate")
    assert id_counters.last_ids()["accounts_player"] == last
