import time

import pytest

from config.base.cache.backend import SharedCache
from config.base.telemetry.totals import Totals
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
def open_cache(url, tmp_path):
    options = {"OPTIONS": {"file": tmp_path / "cache.sqlite3", "timeout": 30}}
    return lambda: SharedCache(url, options)


def test_a_value_is_shared_until_it_expires_or_is_deleted(open_cache):
    one, other = open_cache(), open_cache()
    one.set("lasting", {"a": 1}, None)
    assert (other.get("lasting"), other.add("lasting", 2)) == ({"a": 1}, False)
    assert (other.delete("lasting"), one.get("lasting", "gone")) == (True, "gone")

    one.set("brief", 1, 0.05)
    wait_until(lambda: other.get("brief") is None, "the value to expire", 5)
    assert other.add("brief", 2)


def test_racing_counts_and_claims_are_exact(open_cache):
    key = f"key-{time.monotonic()}"
    assert sorted(race([lambda: open_cache().count(key, 60)] * 20)) == list(range(1, 21))
    assert sum(race([lambda: open_cache().add(f"claim-{key}", 1)] * 20)) == 1


def test_it_honours_djangos_contract(open_cache):
    cache = open_cache()
    cache.clear()
    assert (cache.count("n", 60, 3), cache.get("n"), cache.incr("n"), cache.decr("n", 9)) == (
        3,
        3,
        4,
        -5,
    )
    cache.set_many({"flag": True, "digits": "12", "huge": 2**70, "nothing": None})
    assert cache.get_many(["flag", "digits", "huge", "absent"]) == {
        "flag": True,
        "digits": "12",
        "huge": 2**70,
    }
    assert cache.get("flag") is True
    assert cache.has_key("nothing")
    for key in ("absent", "digits"):
        with pytest.raises(ValueError, match="no number"):
            cache.incr(key)

    assert (cache.touch("flag", 60), cache.touch("absent")) == (True, False)
    cache.touch("flag", 0)
    cache.set("digits", 1, 0)
    assert cache.get_many(["flag", "digits"]) == {}

    cache.set("total", 0)
    assert sorted(race([lambda: open_cache().incr("total")] * 20)) == list(range(1, 21))


def test_totals_add_up_and_outlast_the_cache(open_cache, url, settings, tmp_path):
    settings.REDIS_URL, settings.YUKON_DATA_DIR = url, tmp_path
    Totals().add({"a": 1, "b": 0.5})
    Totals().add({"a": 2})
    open_cache().clear()
    assert Totals().read() == {"a": 3, "b": 0.5}
