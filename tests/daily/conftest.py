import pytest
import time_machine

from daily.boards import store
from games.deals.store import find_winnable
from tests.daily.playing import NOON, Clock, finish, start


@pytest.fixture(autouse=True)
def clock():
    """Stands still at noon on a Wednesday until it is moved."""
    with time_machine.travel(NOON, tick=False) as traveller:
        yield Clock(traveller)


@pytest.fixture(autouse=True)
def _one_board_of_any_grade(request, settings, monkeypatch):
    """Shuffling for a grade is most of what a board costs, so only tests of grades do it."""
    settings.YUKON_DAILY_VARIANTS = ["kings"]
    if "graded_boards" not in request.fixturenames:
        monkeypatch.setattr(store, "find_winnable", lambda variant, _: find_winnable(variant))


@pytest.fixture
def graded_boards():
    """Ask for this to have boards of their weekday's grade."""


@pytest.fixture
def win(clock):
    """Call it to start today's board and win it through the API."""

    def start_and_win(client, seconds=300, variant="kings"):
        game = start(client, variant=variant)
        clock.advance(seconds=seconds)
        return finish(client, game)

    return start_and_win
