"""Data stored by any release opens whole in this one.

Each release's folder has a backup of a small site, and what that release's API said of it.
"""

import gzip
import json
from pathlib import Path

import pytest

from tests.support.servers import Postgresql
from tests.support.site import Site

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/site.jsonl"))

each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)


def restored(release, folder, **variables):
    site = Site(folder, **variables)
    (folder / "release.gz").write_bytes(gzip.compress((release / "site.jsonl").read_bytes()))
    site.yukon("restore", "release.gz")
    return site


def trimmed_to(new, old):
    """A reply without the fields that were added since the old one."""
    if isinstance(new, dict) and isinstance(old, dict):
        return {name: trimmed_to(new[name], old[name]) for name in old if name in new}
    if isinstance(new, list) and isinstance(old, list) and len(new) == len(old):
        return list(map(trimmed_to, new, old))
    return new


def check_opens_whole(site, release):
    said = json.loads((release / "replies.json").read_text())
    site.environment["YUKON_TIME_ZONE"] = "UTC"
    replies, depth, status = site.call(
        "tests.releases.visits.log_in_and_play_on", said["moment"], list(said["replies"])
    )
    assert trimmed_to(replies, said["replies"]) == said["replies"]
    assert (depth, status) == (0, "playing")


def backup_of(site):
    site.yukon("backup", "backup.gz")
    lines = gzip.decompress((site.folder / "backup.gz").read_bytes()).splitlines()
    return [json.loads(line) for line in lines]


@each_release
def test_it_opens_on_sqlite(release, tmp_path):
    check_opens_whole(restored(release, tmp_path), release)


@each_release
def test_it_moves_from_sqlite_to_postgresql_unchanged(release, tmp_path):
    if not Postgresql.is_installed():
        pytest.skip(Postgresql.MISSING)
    rows = backup_of(restored(release, tmp_path / "sqlite"))
    with Postgresql("-c fsync=off") as server:
        moved = Site(tmp_path / "postgresql", DATABASE_URL=server.url)
        moved.yukon("migrate")
        moved.yukon("restore", "../sqlite/backup.gz")
        assert backup_of(moved) == rows
        check_opens_whole(moved, release)
