"""How far a game on a board has got is known at every move, and written at few."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from daily.boards.progress import REACHED
from daily.leagues.scoring import points_for_progress
from daily.models import Entry
from daily.rankings.leaderboard import STEP
from games.play.actions import BOARD_MILESTONES
from tests.daily.playing import league_of, line_of, start

pytestmark = pytest.mark.postgresql


def test_the_milestones_are_where_a_count_or_a_point_changes():
    def figures(how_far):
        return how_far // STEP, points_for_progress(how_far)

    changes = tuple(n for n in range(1, 100) if figures(n) != figures(n - 1))
    assert changes == BOARD_MILESTONES


def test_most_moves_are_one_read_and_one_write_and_the_figure_is_exact(ann, bob):
    league_of(ann, bob)
    game, longer = start(ann), 0
    for move in line_of(game)[:-1]:
        with CaptureQueriesContext(connection) as queries:
            game = ann.play(game, move)
        longer += len(queries) > 2
        assert Entry.objects.values_list(REACHED).get() == (game["furthest"],)
    assert longer <= len(BOARD_MILESTONES)


@pytest.mark.parametrize("first_step", ["move", "hint"])
def test_the_figure_at_the_deadline_is_kept(ann, clock, first_step):
    game = start(ann)
    line = line_of(game)
    while Entry.objects.get().reached == game["furthest"]:
        game = ann.play(game, line[game["version"]])
    clock.advance(days=2)
    if first_step == "hint":
        ann.hint(game)
    assert ann.play(game, *line[game["version"] : -1])["furthest"] > game["furthest"]
    assert Entry.objects.values_list(REACHED).get() == (game["furthest"],)
