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

pytestmark = pytest.mark.slow


def trimmed_to(new, old):
    """A reply without the fields, and the variants' rows, that were added since the old one."""
    if isinstance(new, dict) and isinstance(old, dict):
        if "variants" in new and "variants" in old:
            new = new | {"variants": new["variants"][: len(old["variants"])]}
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


@pytest.fixture(scope="module", params=RELEASES, ids=lambda path: path.name)
def release(request):
    return request.param


@pytest.fixture(scope="module")
def on_sqlite(release, tmp_path_factory):
    """The site restored, and the rows of a backup that it made before anyone played on."""
    site = Site(tmp_path_factory.mktemp("sqlite"))
    (site.folder / "release.gz").write_bytes(gzip.compress((release / "site.jsonl").read_bytes()))
    site.yukon("restore", "release.gz")
    return site, backup_of(site)


@pytest.fixture(scope="module")
def migrated_postgresql(tmp_path_factory):
    if not Postgresql.is_installed():
        pytest.skip(Postgresql.MISSING)
    with Postgresql("-c fsync=off") as server:
        Site(tmp_path_factory.mktemp("empty"), DATABASE_URL=server.url).create_tables()
        yield server


def test_it_opens_on_sqlite(release, on_sqlite):
    check_opens_whole(on_sqlite[0], release)


def test_it_moves_from_sqlite_to_postgresql_unchanged(
    release, on_sqlite, migrated_postgresql, tmp_path
):
    site, rows = on_sqlite
    moved = Site(tmp_path, DATABASE_URL=migrated_postgresql.copy(f"release_{release.name}"))
    moved.yukon("restore", str(site.folder / "backup.gz"))
    assert backup_of(moved) == rows
    check_opens_whole(moved, release)
