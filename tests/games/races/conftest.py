import pytest
import time_machine

from tests.daily.playing import NOON
from tests.support.api import ApiClient


@pytest.fixture(autouse=True)
def clock():
    """Stands still until it is shifted, by seconds."""
    with time_machine.travel(NOON, tick=False) as traveller:
        yield traveller


@pytest.fixture
def cat(db):
    return ApiClient.logged_in("cat")
