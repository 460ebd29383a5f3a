import math

import pytest
from django.core.cache import cache

from config.base.store import store
from games.help import tasks
from games.help.hints import Effort
from tests.support.api import PASSWORD
from tests.support.racing import race
from tests.support.servers import Redis, wait_until


@pytest.fixture(scope="module", params=["file", "redis"])
def url(request):
    if request.param == "file":
        yield ""
    elif not Redis.is_installed():
        pytest.skip(Redis.MISSING)
    else:
        with Redis() as server:
            yield server.url


@pytest.fixture
def backend(url, settings):
    settings.REDIS_URL, settings.REDIS_TIMEOUT_SECONDS = url, 30
    store.cache_clear()
    cache.clear()
    yield store().backend
    store.cache_clear()


def test_a_value_is_shared_until_it_expires_or_is_deleted(backend):
    cache.set("lasting", {"a": 1}, None)
    store.cache_clear()
    assert (cache.get("lasting"), cache.add("lasting", 2)) == ({"a": 1}, False)
    assert (cache.delete("lasting"), cache.get("lasting", "gone")) == (True, "gone")

    cache.set_many({"brief": 1, "none": 1}, 0)
    cache.set("cut", 1, 60)
    assert (cache.touch("cut", 0.05), cache.touch("absent")) == (True, False)
    wait_until(lambda: not cache.get_many(["brief", "none", "cut"]), "the values to expire", 5)
    assert cache.add("brief", 2)


def test_racing_counts_and_claims_are_exact(backend):
    assert sorted(race([lambda: backend.count(":n", 1, 60_000)] * 20)) == list(range(1, 21))
    assert sum(race([lambda: cache.add("claim", 1)] * 20)) == 1


def test_a_value_comes_back_as_it_was_or_not_at_all(backend):
    values = {"flag": True, "digits": "12", "huge": 2**70, "nothing": None}
    cache.set_many(values)
    backend.set(cache.make_key("damaged"), b"12", 60_000)
    assert cache.get_many([*values, "damaged", "absent"]) == values


def test_totals_add_up_and_outlast_the_cache(backend):
    backend.add_totals({'["a", [], 0]': 1, '["b", [], 0]': 0.5})
    backend.add_totals({'["a", [], 0]': 2})
    cache.clear()
    assert backend.totals().items() >= {('["a", [], 0]', 3), ('["b", [], 0]', 0.5)}


def test_while_the_store_is_down_a_player_logs_in_and_gets_a_long_hint(ann, guest, monkeypatch):
    store().down_until = math.inf
    monkeypatch.setattr(tasks, "QUICK", Effort(seconds_each=0, seconds_in_all=0))
    login = {"username": "ann", "password": PASSWORD}
    assert guest.post_json("/_allauth/browser/v1/auth/login", login).status_code == 200
    game = guest.new_game("easy")
    reply = guest.hint(game)
    assert reply.status_code == 200
    assert reply.json()["verdict"] in ("winnable", "lost")
