"""The site behind a pooler in transaction mode."""

import psycopg
import pytest

from tests.production.scenes import keeps_playing
from tests.support.api import PASSWORD
from tests.support.client import Client
from tests.support.crowd import Crowd
from tests.support.servers import PgBouncer, Postgresql
from tests.support.site import YUKON, Site

LOCKS = "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory'"


@pytest.fixture
def pooler():
    for server in (Postgresql, PgBouncer):
        if not server.is_installed():
            pytest.skip(server.MISSING)
    with Postgresql() as postgresql, PgBouncer(postgresql) as running:
        yield running


def test_two_machines_migrate_at_once_and_the_site_then_works(pooler, tmp_path):
    site, other = (Site(tmp_path / name, DATABASE_URL=pooler.url) for name in ("one", "two"))
    starts = [each.spawn(*YUKON, "deals", "export", "--variant", "kings") for each in (site, other)]
    try:
        assert [start.wait(120) for start in starts] == [0, 0]
    finally:
        for start in starts:
            start.kill()
    assert (site.log.read_text() + other.log.read_text()).count("Preparing the database") == 1
    with psycopg.connect(pooler.postgresql.url) as database:
        assert database.execute(LOCKS).fetchone() == (0,)

    with site:
        with Crowd(site, 2, pace=0.1) as crowd:
            keeps_playing(crowd)
        assert crowd.differences() == []
        # allauth looks an address up with iterator().
        account = {"username": "ann", "password": PASSWORD, "email": "ann@example.org"}
        assert Client(site.port).post("/_allauth/browser/v1/auth/signup", account).status == 200
    assert site.yukon("deals", "export", "--variant", "kings", "--date", "today")
    site.yukon("backup", "site.jsonl.gz")
