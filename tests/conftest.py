import json
import os
import shutil
from pathlib import Path

import hypothesis
import pytest
from django.conf import settings
from django.core.cache import cache

from config.base.store import store
from games.help import odds
from tests.support.admin import Staff
from tests.support.api import ApiClient
from tests.support.queue import run_queued_tasks
from tests.support.startup import sitecustomize

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.settings.load_profile("seeded")
# Importing it has tuned this process, and the path does the same for those that the tests start.
os.environ["PYTHONPATH"] = str(Path(sitecustomize.__file__).parent)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A test that commits may race threads or take locks, which differ between the databases."""
    for item in items:
        database = item.get_closest_marker("django_db")
        if "transactional_db" in item.fixturenames or (
            database and database.kwargs.get("transaction")
        ):
            item.add_marker("postgresql")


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
    monkeypatch.setattr(odds, "SAMPLES", 10)
    monkeypatch.setattr(odds, "QUICK_SECONDS", 60)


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
