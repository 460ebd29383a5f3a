import time

import pytest

from config.base.cache.backend import SharedCache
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


def test_totals_add_up(open_cache):
    open_cache().add_to_totals({"a": 1, "b": 0.5})
    open_cache().add_to_totals({"a": 2})
    assert open_cache().totals() == {"a": 3, "b": 0.5}
