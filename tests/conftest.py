import json
import os
import shutil

import hypothesis
import pytest
from django.conf import settings
from django.core.cache import cache

from config.base.store import store
from games.odds import estimates
from tests.support.admin import Staff
from tests.support.api import ApiClient
from tests.support.queue import run_queued_tasks

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Mark the tests that are worth running again on PostgreSQL."""
    for item in items:
        fixtures = getattr(item, "fixturenames", ())
        if item.get_closest_marker("django_db") or {"db", "transactional_db"} & set(fixtures):
            item.add_marker("database")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    """CI installs everything, so there a skipped test is a failure."""
    report = yield
    if report.skipped and os.environ.get("TESTS_MAY_SKIP") == "no":
        report.outcome = "failed"
        report.longrepr = f"Skipped where nothing may be: {report.longrepr[-1]}"
    return report


@pytest.fixture(autouse=True)
def _empty_cache_and_queue():
    store().down_until = 0
    cache.clear()
    shutil.rmtree(settings.YUKON_DATA_DIR / "queue", ignore_errors=True)


@pytest.fixture
def guest(db):
    return ApiClient()


@pytest.fixture
def ann(db):
    return ApiClient.logged_in("ann")


@pytest.fixture
def bob(db):
    return ApiClient.logged_in("bob")


@pytest.fixture
def run_worker(db):
    """Call it to run, in this process, every task that the test has queued so far."""
    return run_queued_tasks


@pytest.fixture
def prompt_odds(monkeypatch):
    """Rough odds, which never go to a worker however busy the machine is."""
    monkeypatch.setattr(estimates, "SAMPLES", 10)
    monkeypatch.setattr(estimates, "QUICK_SECONDS", 60)


@pytest.fixture
def editor(db):
    return Staff.with_role("edith", "Deal editors")


@pytest.fixture
def moderator(db):
    return Staff.with_role("mort", "Moderators")


@pytest.fixture
def owner(db):
    return Staff.logged_in("olive", is_staff=True, is_superuser=True)


@pytest.fixture
def published(django_capture_on_commit_callbacks):
    def messages_of(action):
        store().backend.run("DELETE FROM event")
        with django_capture_on_commit_callbacks(execute=True):
            action()
        return [json.loads(message) for _, message in store().backend.run("SELECT * FROM event")]

    return messages_of
