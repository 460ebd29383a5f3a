from games.log import Logged, pack, read_log
from games.models import Game
from tests.support.admin import words
from tests.support.positions import ONE_TURN_FROM_HOME

GAMES = "/admin/games/game/"


def test_games_are_found_by_player_id_or_link(moderator, ann, bob):
    anns = Game.objects.get(pk=ann.new_game()["id"])
    bob.new_game()
    for term in ("ANN", anns.pk, f"https://example.org/game/{anns.pk}/review"):
        assert moderator.listed(GAMES, q=term) == [anns]
    assert moderator.listed(moderator.link(ann.player, "All games")) == [anns]


def test_a_games_page_replays_it_and_times_its_actions(moderator, guest):
    game = guest.new_game("hard", position=ONE_TURN_FROM_HOME)
    guest.play(game, "KS-1", "undo", "redo", "finish")
    stored = Game.objects.get()
    times = zip(read_log(stored), [4000, 4100, 4100, 5000], strict=True)
    Game.objects.update(log_tail=pack(Logged(each.action, ms, ms) for each, ms in times))
    page = moderator.open(stored)
    said = [frame["words"] for frame in page.context["table"]["frames"]]
    assert said[:4] == ["As dealt", "K♠ to pile 1", "Undo", "K♠ to pile 1"]
    assert said[-1].endswith("to its foundation")
    assert "Median 500 ms Longest 4.0 s Under 250 ms 2, in red Sent together 1" in words(page)


def test_a_timed_games_page_charts_both_arrival_and_the_players_word(moderator, guest):
    guest.play(guest.new_game("hard", position=ONE_TURN_FROM_HOME), "KS-1", "undo", "redo")
    stored = Game.objects.get()
    times = zip(read_log(stored), [1000, 2000, 3000], strict=True)
    Game.objects.update(log_tail=pack(Logged(each.action, ms, 3000) for each, ms in times))
    by_arrival, reported = words(moderator.open(stored)).split("device reported them")
    assert "Median 0 ms Longest 3.0 s" in by_arrival
    assert "Median 1,000 ms Longest 1.0 s" in reported


def test_games_are_read_only(owner, ann):
    game = ann.new_game()
    for page in ("add/", f"{game['id']}/change/", f"{game['id']}/delete/"):
        assert owner.submit(GAMES + page, status="won", post="yes").status_code == 403
    assert ann.game(game)["status"] == "playing"
