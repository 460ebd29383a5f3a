import pytest

from daily.boards.store import ensure_todays_boards
from daily.reminders.tasks import sweep_reminders
from tests.support.push_service import PushService


@pytest.fixture
def service(tmp_path, settings, monkeypatch):
    with PushService(tmp_path) as running:
        settings.YUKON_PUSH_HOSTS = [running.host]
        monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(running.authority))
        yield running


@pytest.fixture
def subscribe(service):
    """Gives a client a device named after its user, and a reminder at 19:00 UTC."""

    def add_device(client, **choices):
        device = service.subscription(client.user.username)
        assert client.post_json("/api/v1/reminders/devices", device).status_code == 200
        assert client.send("PATCH", "/api/v1/reminders", choices).status_code == 200

    return add_device


@pytest.fixture
def sweep(clock, service, run_worker):
    """Runs the scheduler's task at a moment, and returns who was pushed which title."""

    def run(moment=None):
        if moment:
            clock.set(moment)
        ensure_todays_boards()
        before = len(service.received)
        sweep_reminders()
        run_worker()
        return sorted((push["device"], push["title"]) for push in service.received[before:])

    return run


@pytest.fixture(autouse=True)
def _lasting_logins(settings):
    settings.SESSION_COOKIE_AGE = 365 * 24 * 3600
