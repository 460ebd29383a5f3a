"""A power cut, and a full disk."""

from contextlib import contextmanager

import pytest
from django.db import connection

from config.base.store import FileStore, Store


@pytest.mark.parametrize("intact_bytes", [0, 100, 4096])
def test_a_damaged_file_is_replaced_for_every_process(tmp_path, intact_bytes):
    path = tmp_path / "cache.sqlite3"
    first = FileStore(path)
    for number in range(50):
        first.set(str(number), b"x" * 500, 60_000)
    first.run("PRAGMA wal_checkpoint(TRUNCATE)")
    content = path.read_bytes()
    path.write_bytes(content[:intact_bytes].ljust(len(content), b"\0"))

    second = FileStore(path)
    assert (second.get("7"), second.count("n", 1, 60_000)) == (None, 1)
    assert first.count("n", 1, 60_000) == 2
    first.add_totals({"a": 1})
    assert second.totals() == {"a": 1}


def test_a_store_with_no_room_is_down_for_a_moment(tmp_path):
    full = Store(FileStore(tmp_path / "cache.sqlite3"))
    full.backend.run("PRAGMA max_page_count = 1")
    assert full.use(lambda backend: backend.add("large", b"x" * 100_000, 1000), "down") == "down"
    assert full.use(lambda backend: backend.count("n", 1, 1000), "down") == "down"
    full.down_until = 0
    assert full.use(lambda backend: backend.count("n", 1, 1000), "down") == 1


@contextmanager
def no_room_in_the_database():
    """SQLite's size can be capped. PostgreSQL is made to raise the error that it would."""
    if connection.vendor == "sqlite":
        fill, free = ["VACUUM", "PRAGMA max_page_count = 1"], "PRAGMA max_page_count = 1000000"
    else:
        fill = [
            "CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql"
            " AS 'BEGIN RAISE disk_full; END'",
            "CREATE TRIGGER no_room BEFORE UPDATE ON games_game EXECUTE FUNCTION no_room()",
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
        # The file's last pages have room for some.
        while (refused := ann.act(game, *["pause"] * 200)).status_code == 200:
            game = refused.json()
        assert (refused.status_code, refused.json()["code"]) == (503, "disk_full")
        assert ann.game(game)["version"] == game["version"]
        assert ann.get("/api/v1/daily/today/kings/leaderboard").status_code == 200
    assert ann.act(game, *["pause"] * 200).status_code == 200
