from datetime import UTC, datetime, timedelta

import pytest
import time_machine

from games.models import Deal, LoggedAction
from tests.support.positions import ONE_TURN_FROM_HOME

NOON = datetime(2030, 5, 1, 12, tzinfo=UTC)


@pytest.fixture(autouse=True)
def clock():
    with time_machine.travel(NOON, tick=False) as traveller:
        yield traveller


@pytest.fixture
def game(ann):
    return ann.new_game("hard", position=ONE_TURN_FROM_HOME)


def test_the_clock_runs_from_the_deal_to_the_win_through_a_restart(ann, game, clock):
    clock.shift(10)
    game = ann.play(game, "KH-F", "restart")
    clock.shift(5)
    game = ann.play(game, "KS-1", "finish")
    clock.shift(60)
    assert ann.game(game)["elapsed_ms"] == 15_000
    assert [action.at_ms for action in LoggedAction.objects.all()] == [10_000] * 2 + [15_000] * 2


@pytest.mark.parametrize("wake", ["resume", "KH-F", "hint"])
def test_a_pause_stops_the_clock_until_any_action_or_hint(ann, game, clock, wake):
    clock.shift(10)
    game = ann.play(game, "pause")
    clock.shift(600)
    assert (ann.game(game)["paused"], ann.game(game)["elapsed_ms"]) == (True, 10_000)

    response = ann.hint(game) if wake == "hint" else ann.act(game, wake)
    assert response.status_code == 200
    clock.shift(3)
    assert (ann.game(game)["paused"], ann.game(game)["elapsed_ms"]) == (False, 13_000)


@pytest.mark.parametrize("action", ["pause", "resign"])
def test_a_game_on_a_secret_deal_runs_until_the_secret_ends(ann, game, clock, action):
    Deal.objects.update(secret_until=NOON + timedelta(hours=1))
    assert ann.act(game, action).json()["code"] == "timed_game"
    clock.shift(3600)
    assert ann.act(game, action).status_code == 200
