from importlib import import_module

from django.apps import apps

from games.models import Game

FOUR_TO_PLACE = "QS | QH KH / KS JS / - / - / - / - / -"


def figures(game):
    return game["how_far"], game["furthest"]


def test_a_game_keeps_the_furthest_that_it_reached_even_inside_one_request(ann):
    game = ann.new_game("hard", position=FOUR_TO_PLACE)
    assert figures(game) == (0, 0)
    game = ann.play(game, "JS-F")
    assert figures(game) == (25, 25)
    game = ann.play(game, "KH-3", "undo:2")
    assert figures(game) == (0, 50)
    assert figures(ann.play(game, "redo", "redo", "QH-2", "finish")) == (100, 100)


def test_a_position_that_is_already_won_is_at_100(ann):
    assert figures(ann.new_game("hard", position="- / - / - / - / - / - / -")) == (100, 100)


def test_games_from_before_it_was_stored_are_measured(ann):
    for actions in ([], ["JS-F"], ["JS-F", "KH-3", "QH-2", "finish"]):
        ann.play(ann.new_game("hard", position=FOUR_TO_PLACE), "resume", *actions)
    Game.objects.update(how_far=0, furthest=0)
    import_module("games.migrations.0007_how_far_and_breaks").measure_games(apps, None)
    assert sorted(Game.objects.values_list("how_far", "furthest")) == [(0, 0), (25, 25), (100, 100)]
