import pytest
import time_machine

from config.base.rate_limits import RateLimit
from tests.support.api import ApiClient


@pytest.fixture(autouse=True)
def clock(db, monkeypatch):
    monkeypatch.setattr("accounts.access.ADDRESS_REQUESTS", RateLimit("requests", 2))
    with time_machine.travel("2030-05-01T12:00:20Z", tick=False) as traveller:
        yield traveller


def ask(address="192.0.2.1", forwarded=""):
    client = ApiClient(REMOTE_ADDR=address)
    return client.get("/api/v1/statistics", headers={"X-Forwarded-For": forwarded})


def statuses(replies):
    return [reply.status_code for reply in replies]


def test_a_limit_names_itself_and_ends_with_the_minute(clock):
    *allowed, refused = (ask() for _ in range(3))
    assert statuses([*allowed, refused, ask("192.0.2.2")]) == [200, 200, 429, 200]
    assert refused["Retry-After"] == "40"
    assert "2 a minute" in refused.json()["detail"]
    assert refused.json()["limit"] == "requests"
    clock.shift(40)
    assert ask().status_code == 200


def test_a_forged_header_dodges_nothing():
    assert statuses(ask(forwarded=f"198.51.100.{n}") for n in range(3)) == [200, 200, 429]


def test_behind_a_proxy_only_its_own_word_counts(settings):
    settings.YUKON_PROXY_COUNT = 1
    forged = (ask(forwarded=f"198.51.100.{n}, 203.0.113.7") for n in range(3))
    assert statuses([*forged, ask(forwarded="203.0.113.8")]) == [200, 200, 429, 200]


def test_an_ipv6_network_is_one_address():
    assert statuses(ask(f"2001:db8::{n}") for n in range(3)) == [200, 200, 429]


def test_limits_can_be_lifted(settings):
    settings.YUKON_RATE_LIMITS = False
    assert statuses(ask() for _ in range(3)) == [200] * 3
