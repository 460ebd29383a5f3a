from datetime import UTC, datetime, timedelta

import pytest
import time_machine

from games.log import read_log
from games.models import Game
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
    assert [action.at_ms for action in read_log(Game.objects.get())] == [10_000] * 2 + [15_000] * 2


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
def test_a_game_runs_until_its_limits_end(ann, game, clock, action):
    Game.objects.update(mode="daily", limited_until=NOON + timedelta(hours=1))
    assert ann.act(game, action).json()["code"] == "timed_game"
    clock.shift(3600)
    assert ann.act(game, action).status_code == 200


def test_a_timed_game_says_how_long_is_left(ann, game, clock):
    assert game["ms_left"] is None
    Game.objects.update(mode="daily", limited_until=NOON + timedelta(hours=1))
    clock.shift(3590)
    assert ann.game(game)["ms_left"] == 10_000
    clock.shift(10)
    assert ann.game(game)["ms_left"] is None


def test_a_game_without_help_gives_no_hint_until_its_limits_end(ann, game, clock):
    Game.objects.update(mode="race", limited_until=NOON + timedelta(hours=1))
    assert (ann.hint(game).json()["code"], ann.game(game)["assisted"]) == ("no_help", False)
    clock.shift(3600)
    assert ann.hint(game).status_code == 200


def send_late(client, game, **seconds_ago):
    actions = [action.replace("_", "-") for action in seconds_ago]
    ago_ms = [seconds * 1000 for seconds in seconds_ago.values()]
    body = {"version": game["version"], "actions": actions, "ago_ms": ago_ms}
    return client.post_json(f"/api/v1/games/{game['id']}/actions", body).json()


def test_actions_that_arrive_late_count_from_when_they_were_made(ann, game, clock):
    clock.shift(74)
    game = send_late(ann, game, pause=25)
    assert game["elapsed_ms"] == 49_000
    clock.shift(100)
    assert send_late(ann, game, resume=60, KS_1=50, finish=40)["elapsed_ms"] == 69_000


def test_no_action_is_earlier_than_the_one_before(ann, game, clock):
    clock.shift(30)
    game = send_late(ann, game, KH_F=10, undo=20, pause=10**30)
    assert [action.at_ms for action in read_log(Game.objects.get())] == [20_000] * 3


def test_a_timed_game_runs_to_the_arrival_of_the_win(ann, game, clock):
    Game.objects.update(mode="race", limited_until=NOON + timedelta(hours=1))
    clock.shift(30)
    assert send_late(ann, game, KS_1=25, finish=20)["elapsed_ms"] == 30_000


def test_a_timed_game_dates_moves_for_replays_but_never_before_the_previous_request(
    ann, game, clock
):
    Game.objects.update(mode="daily", limited_until=NOON + timedelta(hours=1))
    clock.shift(10)
    game = send_late(ann, game, KH_F=7, undo=8)
    clock.shift(10)
    game = send_late(ann, game, redo=15, restart=4, KS_1=3, finish=2)
    times = [(each.at_ms / 1000, each.arrived_ms / 1000) for each in read_log(Game.objects.get())]
    assert times == [(3, 10), (3, 10), (10, 20), (16, 20), (17, 20), (20, 20)]
    progress = ann.get(f"/api/v1/games/{game['id']}/progress").json()["progress"]
    assert (progress[1]["at_ms"], progress[-1]["at_ms"], game["elapsed_ms"]) == (
        17_000,
        20_000,
        20_000,
    )


def test_a_break_begins_and_ends_on_arrival(ann, game, clock):
    Game.objects.update(mode="daily", limited_until=NOON + timedelta(hours=1))
    clock.shift(10)
    game = send_late(ann, game, KH_F=7, **{"break": 6})
    clock.shift(100)
    assert send_late(ann, game, undo=50)["elapsed_ms"] == 30_000
    assert [each.at_ms for each in read_log(Game.objects.get())] == [3000, 10_000, 30_000]


@pytest.mark.parametrize("ago_ms", [[], [1, 2], [-1], [1.5], 5])
def test_each_action_needs_one_whole_age(ann, game, ago_ms):
    body = {"version": 0, "actions": ["pause"], "ago_ms": ago_ms}
    reply = ann.post_json(f"/api/v1/games/{game['id']}/actions", body)
    assert (reply.status_code, reply.json()["detail"][:6]) == (400, "ago_ms")
