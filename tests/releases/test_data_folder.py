"""A release's data folder, and a backup of it, open whole: nobody has to log in again."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.releases.test_stored_data import trimmed_to
from tests.support.site import Site

FOLDERS = sorted(Path(__file__).parent.glob("*/data"))


def as_it_was_left(data, site):
    shutil.copytree(data / "queue", site.folder / "queue")
    with closing(sqlite3.connect(site.folder / "yukon.sqlite3")) as database:
        database.executescript((data / "yukon.sql").read_text())
    site.yukon("migrate")


def from_its_backup(data, site):
    site.yukon("restore", str(data / "backup.jsonl.gz"))


@pytest.mark.parametrize("data", FOLDERS, ids=lambda path: path.parent.name)
@pytest.mark.parametrize("opening", [as_it_was_left, from_its_backup])
def test_logins_games_reviews_and_rankings_are_intact(data, opening, tmp_path):
    site = Site(tmp_path, YUKON_TIME_ZONE="UTC", YUKON_POOL_SIZE="0")
    shutil.copy(data / "secret-key", tmp_path)
    opening(data, site)
    said = json.loads((data / "callers.json").read_text())

    found = site.call("tests.releases.visits.return_with_old_logins", said)

    for name, caller in said["callers"].items():
        assert trimmed_to(found["replies"][name], caller["replies"]) == caller["replies"]
    assert found["ranked"] == ["ann", "bob"]
    assert found["waiting_review"] == "done"
