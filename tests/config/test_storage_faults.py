"""A power cut, and a full disk."""

from contextlib import contextmanager

import pytest
from django.db import connection

from config.base.cache.backend import SharedCache
from config.base.telemetry.totals import Totals


def open_cache(path):
    return SharedCache("", {"OPTIONS": {"file": path, "timeout": 1}})


@pytest.mark.parametrize("intact_bytes", [0, 100, 4096])
def test_a_damaged_file_is_replaced_for_every_process(tmp_path, intact_bytes):
    path = tmp_path / "cache.sqlite3"
    first = open_cache(path)
    first.set_many({str(number): "x" * 500 for number in range(50)})
    first.file.run("PRAGMA wal_checkpoint(TRUNCATE)")
    content = path.read_bytes()
    path.write_bytes(content[:intact_bytes].ljust(len(content), b"\0"))

    second = open_cache(path)
    assert (second.get("7"), second.count("n", 60)) == (None, 1)
    assert first.count("n", 60) == 2


def test_a_damaged_file_stops_no_metrics(tmp_path, settings):
    settings.YUKON_DATA_DIR = tmp_path
    (tmp_path / "metrics.sqlite3").write_bytes(bytes(8192))
    Totals().add({"a": 1})
    assert Totals().read() == {"a": 1}


def test_a_cache_with_no_room_counts_in_memory(tmp_path):
    cache = open_cache(tmp_path / "cache.sqlite3")
    cache.file.run("PRAGMA max_page_count = 1")
    cache.set("large", "x" * 100_000)
    assert (len(cache.get("large")), cache.count("n", 60), cache.count("n", 60)) == (100_000, 1, 2)


@contextmanager
def no_room_in_the_database():
    """SQLite's size can be capped. PostgreSQL is made to raise the error that it would."""
    if connection.vendor == "sqlite":
        fill, free = ["VACUUM", "PRAGMA max_page_count = 1"], "PRAGMA max_page_count = 1000000"
    else:
        fill = [
            "CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql"
            " AS 'BEGIN RAISE disk_full; END'",
            "CREATE TRIGGER no_room BEFORE INSERT ON games_loggedaction EXECUTE FUNCTION no_room()",
        ]
        free = "DROP FUNCTION no_room CASCADE"
    with connection.cursor() as cursor:
        for statement in fill:
            cursor.execute(statement)
        try:
            yield
        finally:
            cursor.execute(free)


@pytest.mark.django_db(transaction=True)
def test_a_full_disk_is_named_and_reading_goes_on(ann):
    ann.raise_request_exception = False
    game = ann.new_game("easy")
    ann.get("/api/v1/daily")
    with no_room_in_the_database():
        refused = ann.act(game, *["pause"] * 200)
        assert (refused.status_code, refused.json()["code"]) == (503, "disk_full")
        assert ann.game(game)["version"] == 0
        assert ann.get("/api/v1/daily/today/kings/leaderboard").status_code == 200
    assert ann.act(game, *["pause"] * 200).status_code == 200
