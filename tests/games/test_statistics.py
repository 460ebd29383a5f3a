import pytest
import time_machine
from django.utils import timezone

from games.models import Deal
from tests.support.positions import ONE_TURN_FROM_HOME


@pytest.fixture
def code(bob):
    """A deal that counts as an ordinary one, and is won in two actions."""
    game = bob.new_game("hard", position=ONE_TURN_FROM_HOME)
    Deal.objects.update(source=Deal.Source.SHUFFLE)
    return game["deal"]


def win(client, seconds, *, helped=False, detour=(), **options):
    with time_machine.travel(timezone.now(), tick=False) as clock:
        game = client.new_game("hard", **options)
        if helped:
            client.hint(game)
        clock.shift(seconds)
        client.play(game, *detour, "KS-1", "finish")


def test_a_record_counts_assisted_wins_apart_and_typed_positions_not_at_all(ann, code):
    for seconds in (30, 10, 80):
        win(ann, seconds, deal=code)
    win(ann, 2, helped=True, deal=code)
    win(ann, 1, position=ONE_TURN_FROM_HOME)
    ann.new_game("hard")

    kings, hard, *_ = ann.get("/api/v1/statistics").json()["variants"]

    assert (kings["played"], kings["best_ms"]) == (0, None)
    assert (hard["played"], hard["won"], hard["assisted_wins"]) == (5, 3, 1)
    assert (hard["best_ms"], hard["median_ms"]) == (10_000, 30_000)
    assert len(hard["recent_wins"]) == 3


def test_a_shared_deal_compares_each_players_best_unassisted_time(ann, bob, guest, code):
    win(ann, 40, deal=code)
    win(ann, 20, deal=code)
    win(bob, 5, helped=True, deal=code)
    win(guest, 30, deal=code)

    def times(client):
        rows = client.get(f"/api/v1/deals/{code}").json()["times"]
        return [(row["username"], row["elapsed_ms"], row["mine"]) for row in rows]

    assert times(guest) == [("ann", 20_000, False), (None, 30_000, True)]
    ann.send("PATCH", "/api/v1/me", {"listed": False})
    assert times(guest) == [(None, 30_000, True)]
    assert times(ann) == [("ann", 20_000, True), (None, 30_000, False)]


def test_equal_times_on_a_shared_deal_go_to_fewer_moves(ann, bob, code):
    win(ann, 20, detour=("KS-1", "undo"), deal=code)
    win(bob, 20, deal=code)
    rows = ann.get(f"/api/v1/deals/{code}").json()["times"]
    assert [(row["username"], row["moves"]) for row in rows] == [("bob", 1), ("ann", 2)]
