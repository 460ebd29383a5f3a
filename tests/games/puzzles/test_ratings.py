import random
from statistics import correlation

import pytest

from games.puzzles.glicko import Rating, updated


def test_the_worked_example_in_the_paper():
    results = [
        (Rating(1400, 30, 0.06), 1),
        (Rating(1550, 100, 0.06), 0),
        (Rating(1700, 300, 0.06), 0),
    ]
    after = updated(Rating(1500, 200, 0.06), results)
    # The paper rounds each step.
    assert after.rating == pytest.approx(1464.06, abs=0.015)
    assert after.deviation == pytest.approx(151.52, abs=0.01)
    assert after.volatility == pytest.approx(0.05999, abs=0.00001)


def test_a_great_surprise_raises_the_volatility():
    after = updated(Rating(1000, 50, 0.06), [(Rating(2000, 50, 0.06), 1)] * 10)
    assert after.volatility > 0.061


def test_ratings_find_the_order_of_simulated_players_and_puzzles():
    dice, new = random.Random(0), Rating(1000, 350, 0.06)
    players = dict.fromkeys(range(400, 2001, 400), new)
    puzzles = dict.fromkeys(range(400, 2001, 16), new)
    for difficulty in dice.sample(list(puzzles), len(puzzles)):
        for strength in dice.sample(list(players), len(players)):
            is_right = dice.random() < 1 / (1 + 10 ** ((difficulty - strength) / 400))
            player, puzzle = players[strength], puzzles[difficulty]
            players[strength] = updated(player, [(puzzle, is_right)])
            puzzles[difficulty] = updated(puzzle, [(player, not is_right)])
    assert list(players.values()) == sorted(players.values())
    assert correlation(list(puzzles), [each.rating for each in puzzles.values()]) > 0.8
