from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from games.models import Deal, Game
from tests.support.positions import ONE_TURN_FROM_HOME

pytestmark = pytest.mark.postgresql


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


def another_deal(client):
    game = client.new_game("hard", position=ONE_TURN_FROM_HOME)
    Deal.objects.filter(code=game["deal"]).update(source=Deal.Source.SHUFFLE)
    return game["deal"]


def hard_record(client):
    return client.get("/api/v1/statistics").json()["variants"][1]


def seconds_listed(client, code):
    deal = client.get(f"/api/v1/deals/{code}").json()
    lists = deal["times"], deal["times_after_help"]
    return [{row["username"]: row["elapsed_ms"] / 1000 for row in rows} for rows in lists]


def test_a_record_counts_assisted_wins_apart_and_typed_positions_not_at_all(ann, bob, code):
    for seconds in (30, 10, 80):
        win(ann, seconds, deal=another_deal(bob))
    win(ann, 2, helped=True, deal=code)
    win(ann, 1, position=ONE_TURN_FROM_HOME)
    ann.new_game("hard")

    kings, hard, *_ = ann.get("/api/v1/statistics").json()["variants"]

    assert (kings["played"], kings["best_ms"]) == (0, None)
    assert (hard["played"], hard["won"], hard["assisted_wins"]) == (5, 3, 1)
    assert (hard["best_ms"], hard["median_ms"]) == (10_000, 30_000)
    assert len(hard["recent_wins"]) == 3


def test_a_repeated_or_impossible_win_is_a_win_but_not_a_best_time(ann, bob, code):
    win(ann, 60, deal=code)
    win(ann, 5, deal=code)
    win(ann, 0.1, deal=another_deal(bob))
    record = hard_record(ann)
    assert (record["won"], record["best_ms"], len(record["recent_wins"])) == (3, 60_000, 1)


def test_a_time_that_does_not_count_is_not_a_best_time(ann, code):
    win(ann, 60, deal=code)
    Game.objects.update(time_counts=False)
    assert hard_record(ann)["best_ms"] is None


def test_a_shared_deal_leaves_out_an_impossible_time(ann, code):
    win(ann, 0, deal=code)
    win(ann, 20, deal=code)
    assert seconds_listed(ann, code) == [{"ann": 20}, {}]


def test_a_repeat_after_a_hint_or_a_review_is_listed_apart(ann, bob, code):
    with time_machine.travel(timezone.now() - timedelta(hours=1)):
        ann.hint(ann.new_game("hard", deal=code))
        win(bob, 50, deal=code)
    first_win = Game.objects.get(status="won")
    assert bob.get(f"/api/v1/games/{first_win.pk}/review").status_code == 200
    win(ann, 3, deal=code)
    win(bob, 4, deal=code)
    assert seconds_listed(ann, code) == [{"bob": 50}, {"ann": 3, "bob": 4}]


def test_a_shared_deal_names_only_the_callers_own_unfinished_game(ann, guest, code):
    def unfinished(client):
        return client.get(f"/api/v1/deals/{code}").json()["unfinished"]

    game = ann.new_game("hard", deal=code)
    assert (unfinished(ann), unfinished(guest)) == (game["id"], None)
    ann.play(game, "resign")
    assert unfinished(ann) is None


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
