"""Refusals. tests/releases/ has the round trips."""

import gzip
import json

import pytest
from django.core.management import CommandError, call_command

from accounts.models import User
from config.ops.backups import writing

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
        (lambda content: content[:-20], "Cannot read"),
        (lambda content: b"not gzip", "Cannot read"),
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


def test_a_table_longer_than_a_batch_is_written_whole(ann, bob, tmp_path, monkeypatch):
    ann.play(ann.new_game(), "pause", "resume", "pause")
    call_command("backup", tmp_path / "whole.gz")
    monkeypatch.setattr(writing, "BATCH", 1)
    call_command("backup", tmp_path / "batched.gz")
    whole, batched = ((tmp_path / name).read_bytes() for name in ("whole.gz", "batched.gz"))
    assert gzip.decompress(whole) == gzip.decompress(batched)


def test_a_backup_to_a_missing_folder_says_so(tmp_path):
    with pytest.raises(CommandError, match="Cannot write"):
        call_command("backup", tmp_path / "missing" / "backup.gz")
