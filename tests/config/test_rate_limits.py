import socket
from functools import partial

import pytest
import time_machine
from django.core.cache import cache

from config.base.rate_limits import RateLimit
from config.base.store import store
from tests.support.api import PASSWORD, ApiClient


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


@pytest.fixture
def redis_is_down(settings, tmp_path):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        settings.REDIS_URL = f"redis://127.0.0.1:{deaf.getsockname()[1]}"
        settings.YUKON_DATA_DIR = tmp_path
        store.cache_clear()
        yield
    store.cache_clear()


def test_limits_hold_while_redis_is_down(redis_is_down):
    assert statuses(ask() for _ in range(3)) == [200, 200, 429]


def test_addresses_are_not_kept_once_redis_has_long_been_back(redis_is_down, monkeypatch):
    ask()
    keys = partial(store().spare.backend.run, "SELECT key FROM entry")
    assert "192.0.2.1" in str(keys())
    monkeypatch.setattr("config.base.store.LONGEST_LIMIT_SECONDS", -60)
    cache.get("anything")
    assert keys() == []


def test_guessing_a_stolen_logins_password_is_limited_without_redis(ann, redis_is_down):
    guess = {"current_password": "a guess", "new_password": PASSWORD}
    replies = (
        ann.post_json("/_allauth/browser/v1/account/password/change", guess) for _ in range(6)
    )
    assert statuses(replies) == [400] * 5 + [429]
