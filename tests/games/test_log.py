import doctest
from hashlib import sha256

import pytest

from games import log
from games.log import Logged, pack, read_log, unpack
from games.models import Game, LogPart
from games.play import actions
from games.rules.actions import Command, Undo, parse_action
from tests.support.positions import CIRCLING, ONE_TURN_FROM_HOME

pytestmark = pytest.mark.postgresql
LONG = ["QD-2", "QD-1", "undo", "redo", "pause"] * 150


def test_every_action_and_time_comes_back():
    every = [*log.CODED, *Command, Undo(1), Undo(999_999_999)]
    logged = [
        Logged(action, 2 ** (n % 50) - 1, 2 ** (n % 50) + n) for n, action in enumerate(every)
    ]
    assert unpack(pack(logged[:7]) + pack(logged[7:])) == logged


def test_the_stored_form_never_changes():
    assert doctest.testmod(log) == (0, 1)
    codes = " ".join(map(str, log.CODED[:423]))
    assert sha256(codes.encode()).hexdigest()[:12] == "362453c6c572"


@pytest.fixture
def long_game(ann):
    return ann.play(ann.new_game("hard", position=CIRCLING), *LONG)


def test_a_long_log_moves_to_parts_and_any_stretch_can_be_read(long_game):
    game = Game.objects.get()
    assert LogPart.objects.count() > 1
    assert len(game.log_tail) < log.PART_BYTES
    for start, stop in [(0, None), (0, 1), (199, 401), (400, 400), (749, 900), (750, None)]:
        assert [str(each.action) for each in read_log(game, start, stop)] == LONG[start:stop]


def test_a_game_that_was_read_earlier_gives_the_log_as_it_was(ann, long_game):
    earlier = Game.objects.get()
    ann.play(long_game, *["pause"] * 400)
    assert [str(each.action) for each in read_log(earlier)] == LONG


def test_a_retry_from_far_back_plays_nothing_twice(ann, long_game):
    assert ann.act(long_game | {"version": 300}, *LONG[300:500]).json()["version"] == 750
    assert ann.act(long_game | {"version": 700}, *LONG[700:], "resume").json()["version"] == 751
    assert ann.act(long_game | {"version": 301}, *LONG[300:500]).status_code == 409


def test_a_win_is_assisted_if_help_came_between_its_read_and_its_write(ann):
    game = ann.new_game("hard", position=ONE_TURN_FROM_HOME)
    read = Game.objects.get()
    ann.hint(game)
    assert actions.act(read, 0, [parse_action("KS-1"), Command.FINISH]).assisted


def test_an_action_is_not_repeated_if_its_copy_came_between_its_read_and_its_write(ann):
    game = ann.new_game("hard", position=ONE_TURN_FROM_HOME)
    read = Game.objects.get()
    ann.play(game, "KH-F")
    actions.act(read, 0, [parse_action("KH-F"), Undo()])
    assert [str(each.action) for each in read_log(Game.objects.get())] == ["KH-F", "undo"]
