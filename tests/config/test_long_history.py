"""The work that SQLite does, counted in steps of its virtual machine."""

import pytest
from django.db import connection

from config.ops.database import analyse_database
from tests.support import long_history

pytestmark = [pytest.mark.django_db, pytest.mark.postgresql]
# PostgreSQL has no such count, and analyses itself.
__test__ = connection.vendor == "sqlite"


def steps_for(client, path):
    steps = []
    connection.connection.set_progress_handler(lambda: steps.append(1), 10)
    try:
        response = client.get(path)
        response.getvalue()
    finally:
        connection.connection.set_progress_handler(None, 0)
    assert response.status_code == 200, path
    return len(steps)


@pytest.mark.slow
def test_no_page_does_more_than_four_times_the_work_for_three_times_the_history(owner):
    player, steps = owner.user.player, []
    for ages in (range(1, 11), range(11, 31)):
        long_history.add_days(player, ages)
        pages = long_history.pages(player)
        steps.append([steps_for(owner, path) for path in pages.values()])
    growth = {name: long / short for name, short, long in zip(pages, *steps, strict=True)}
    assert {name: times for name, times in growth.items() if times > 4} == {}


def test_the_database_is_analysed_and_connections_are_renewed_to_see_it(ann):
    long_history.add_days(ann.player, [1])
    analyse_database()
    with connection.cursor() as cursor:
        cursor.execute("SELECT stat FROM sqlite_stat1 WHERE idx = 'game_history'")
        assert cursor.fetchall() == [("10 10 1",)]
    assert connection.close_at is not None
