import pytest

from accounts.models import Player
from games import frames
from games.models import Game
from games.tasks import resume_unfinished_work
from tests.support.api import PASSWORD

pytestmark = pytest.mark.postgresql


def delete_account(client):
    assert client.post_json("/api/v1/me/delete", {"password": PASSWORD}).status_code == 204


def test_a_short_history_goes_at_once(ann):
    ann.play(ann.new_game(), "pause")
    delete_account(ann)
    assert (Player.objects.count(), Game.objects.count()) == (0, 0)


def test_the_admin_leaves_a_long_history_to_a_worker_too(ann, owner, run_worker, monkeypatch):
    monkeypatch.setattr(frames, "GAMES_AT_ONCE", 2)
    for _ in range(5):
        ann.new_game()
    assert "Deleted the account ann" in owner.press(ann.user, "Delete")
    assert Game.objects.filter(player__is_deleted=True).count() == 5
    resume_unfinished_work()
    run_worker()
    assert not Game.objects.exists()


def test_a_long_history_is_nobodys_at_once_and_a_worker_erases_it(
    ann, bob, run_worker, monkeypatch
):
    monkeypatch.setattr(frames, "GAMES_AT_ONCE", 2)
    other_tab, kept = ann.another_tab(), bob.play(bob.new_game(), "pause")
    games = [ann.play(ann.new_game(), "pause") for _ in range(5)]
    delete_account(ann)

    assert other_tab.game(games[0])["code"] == "not_authenticated"
    assert Game.objects.filter(player__user=None, player__listed=False).count() == 5
    resume_unfinished_work()
    run_worker()
    assert (list(Player.objects.all()), Game.objects.count()) == ([bob.player], 1)
    assert bob.game(kept)["version"] == 1
