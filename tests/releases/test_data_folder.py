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

pytestmark = pytest.mark.slow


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


@pytest.mark.parametrize("data", FOLDERS[:2], ids=lambda path: path.parent.name)
def test_an_upgrade_to_own_days_in_mid_day_costs_no_game_or_streak(data, tmp_path):
    site = Site(tmp_path, YUKON_TIME_ZONE="UTC", YUKON_POOL_SIZE="0")
    shutil.copy(data / "secret-key", tmp_path)
    as_it_was_left(data, site)
    said = json.loads((data / "callers.json").read_text())

    assert site.call("tests.releases.visits.take_zones_in_mid_day", said) == {
        "ranked": ["ann", "bob"],
        "days": {"ann": ["2027-01-04", 1], "bob": ["2027-01-05", 1]},
    }


def test_what_the_first_release_implied_is_now_stored(tmp_path):
    site = Site(tmp_path, YUKON_TIME_ZONE="Asia/Tokyo")
    with closing(sqlite3.connect(tmp_path / "yukon.sqlite3", isolation_level=None)) as database:
        database.executescript((FOLDERS[0] / "yukon.sql").read_text())

        def column(sql):
            return [value for (value,) in database.execute(sql)]

        held, *_ = column("SELECT game_id FROM daily_entry WHERE state = 'ranked'")
        resigned, *_ = column("SELECT game_id FROM daily_entry WHERE state = 'playing'")
        database.execute("UPDATE daily_entry SET state = 'held' WHERE game_id = ?", [held])
        database.execute("UPDATE games_game SET status = 'resigned' WHERE id = ?", [resigned])

        site.yukon("migrate")

        assert column("SELECT id FROM games_game WHERE NOT time_counts") == [held]
        unranked = "SELECT game_id FROM daily_entry WHERE resigned AND state = 'unranked'"
        assert column(unranked) == [resigned]
        assert set(column("SELECT scoring || variant FROM daily_league")) == {"time"}
        in_time = "SELECT reached FROM daily_entry WHERE NOT late AND finished_at IS"
        assert set(column(f"{in_time} NOT NULL")) == {100}
        assert all(0 < reached < 100 for reached in column(f"{in_time} NULL"))
        assert column(
            "SELECT sum(size) FROM daily_tally WHERE ladder LIKE '%/reached/%'"
        ) == column("SELECT count(reached) FROM daily_entry WHERE state != 'disqualified'")
        for found, expected in [
            ("games_game WHERE limited_until AND mode = 'daily'", "game_id FROM daily_entry"),
            ("games_deal WHERE scheduled", "deal_id FROM daily_board"),
        ]:
            assert set(column(f"SELECT id FROM {found}")) == set(column(f"SELECT {expected}"))
        # The boards were played in UTC, whatever the zone is set to now.
        assert column("SELECT DISTINCT time(opens_at) || time(ends_at) FROM daily_board") == [
            "00:00:00" * 2
        ]


def test_the_second_releases_games_get_their_modes(tmp_path):
    with closing(sqlite3.connect(tmp_path / "yukon.sqlite3", isolation_level=None)) as database:
        database.executescript((FOLDERS[1] / "yukon.sql").read_text())
        shuffled = "SELECT min(id) FROM games_deal WHERE source = 'shuffle'"
        database.execute(f"UPDATE games_deal SET source = 'custom' WHERE id = ({shuffled})")
        Site(tmp_path).yukon("migrate")

        def column(sql):
            return {value for (value,) in database.execute(sql)}

        by_source = "SELECT g.id FROM games_game g JOIN games_deal d ON d.id = deal_id WHERE source"
        expected = {
            "daily": column("SELECT game_id FROM daily_entry"),
            "race": column("SELECT game_id FROM races_racer WHERE game_id IS NOT NULL"),
            "offline": column(f"{by_source} = 'offline'"),
            "custom": column(f"{by_source} = 'custom'"),
        }
        expected["shuffle"] = column("SELECT id FROM games_game").difference(*expected.values())
        for mode, games in expected.items():
            assert column(f"SELECT id FROM games_game WHERE mode = '{mode}'") == games != set(), (
                mode
            )
