import pytest
import time_machine
from django.utils import timezone

from games.deals.store import record_sightings
from games.models import Deal, Game
from games.rules.moves import finishing_moves
from games.statistics import records
from tests.support.api import ApiClient
from tests.support.positions import ONE_TURN_FROM_HOME

pytestmark = pytest.mark.postgresql


@pytest.fixture
def clock():
    with time_machine.travel(timezone.now(), tick=False) as traveller:
        yield traveller


@pytest.fixture
def code(clock):
    """A deal that counts as an ordinary one, and is won in two actions."""
    return another_deal(ApiClient.logged_in("dealer"))


@pytest.fixture
def win(clock):
    def play(client, seconds, *, helped=False, detour=(), **options):
        game = client.new_game("hard", **options)
        if helped:
            client.hint(game)
        clock.shift(seconds)
        client.play(game, *detour, "KS-1", "finish")
        clock.shift(1)

    return play


def another_deal(client):
    game = client.new_game("hard", position=ONE_TURN_FROM_HOME)
    Deal.objects.filter(code=game["deal"]).update(source=Deal.Source.SHUFFLE)
    return game["deal"]


def hard_record(client):
    return client.get("/api/v1/statistics").json()["variants"][1]


def listed(client, code):
    """The seconds of those who set a time, and the reasons of the other wins."""
    deal = client.get(f"/api/v1/deals/{code}").json()
    times = {row["username"]: row["elapsed_ms"] / 1000 for row in deal["times"]}
    return times, {row["username"]: row["no_time"] for row in deal["times_after_help"]}


def test_a_record_counts_assisted_wins_apart_and_typed_positions_not_at_all(ann, bob, code, win):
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


def test_a_repeated_or_impossible_win_is_a_win_but_not_a_best_time(ann, bob, code, win):
    win(ann, 60, deal=code)
    win(ann, 5, deal=code)
    win(ann, 0.1, deal=another_deal(bob))
    record = hard_record(ann)
    assert (record["won"], record["best_ms"], len(record["recent_wins"])) == (3, 60_000, 1)


def test_a_time_that_does_not_count_is_not_a_best_time(ann, code, win):
    win(ann, 60, deal=code)
    Game.objects.update(time_counts=False)
    assert hard_record(ann)["best_ms"] is None


def test_only_a_first_try_without_help_sets_a_time_on_a_shared_deal(ann, bob, code, win):
    cyd, dan, eve = map(ApiClient.logged_in, ("cyd", "dan", "eve"))
    assert ann.get(f"/api/v1/deals/{code}").json()["no_time"] is None
    win(ann, 193, deal=code)
    win(ann, 15, deal=code)
    win(bob, 5, helped=True, deal=code)
    win(cyd, 0, deal=code)
    record_sightings(dan.player.pk, [Deal.objects.get(code=code).pk])
    win(dan, 20, deal=code)
    win(eve, 30, deal=code)
    record_sightings(eve.player.pk, [Deal.objects.get(code=code).pk])

    others = {"ann": "repeat", "bob": "assisted", "cyd": "doubted", "dan": "seen"}
    assert listed(ann, code) == ({"ann": 193, "eve": 30}, others)
    assert ann.get(f"/api/v1/deals/{code}").json()["no_time"] == "repeat"
    history = ann.get("/api/v1/games", {"page_size": 1}).json()["results"]
    assert [game["no_time"] for game in history] == ["repeat"]


def test_a_first_game_sets_no_time_if_a_second_was_begun_before_its_win(ann, code, clock):
    first = ann.play(ann.new_game("hard", deal=code), "pause")
    clock.shift(10)
    ann.play(ann.new_game("hard", deal=code), "resign")
    clock.shift(10)
    first = ann.play(first, "resume")
    clock.shift(10)
    ann.play(first, "KS-1", "finish")
    assert (listed(ann, code), hard_record(ann)["best_ms"]) == (({}, {"ann": "repeat"}), None)


def test_a_shared_deal_lists_the_caller_below_the_quickest(ann, bob, guest, code, win, monkeypatch):
    monkeypatch.setattr(records, "COMPARED_TIMES", 1)
    win(ann, 40, deal=code)
    win(bob, 20, deal=code)
    assert (listed(ann, code)[0], listed(guest, code)[0]) == ({"bob": 20, "ann": 40}, {"bob": 20})


def test_a_shared_deal_names_only_the_callers_own_unfinished_game(ann, guest, code):
    def unfinished(client):
        return client.get(f"/api/v1/deals/{code}").json()["unfinished"]

    game = ann.new_game("hard", deal=code)
    assert (unfinished(ann), unfinished(guest)) == (game["id"], None)
    ann.play(game, "resign")
    assert unfinished(ann) is None


def test_a_shared_deal_compares_the_times_of_public_players_and_the_callers(
    ann, bob, guest, code, win
):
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


def test_equal_times_on_a_shared_deal_go_to_fewer_moves(ann, bob, code, win):
    win(ann, 20, detour=("KS-1", "undo"), deal=code)
    win(bob, 20, deal=code)
    rows = ann.get(f"/api/v1/deals/{code}").json()["times"]
    assert [(row["username"], row["moves"]) for row in rows] == [("bob", 1), ("ann", 2)]


def test_a_shared_deal_says_whether_it_was_typed_in(ann):
    games = ann.new_game("hard"), ann.new_game("hard", position="- / - / - / - / - / - / -")
    modes = [ann.get(f"/api/v1/deals/{game['deal']}").json()["mode"] for game in games]
    assert modes == ["shuffle", "custom"]


@pytest.mark.parametrize(("seconds", "no_time"), [(0.25, None), (0.249, "doubted")])
def test_safe_moves_home_need_no_time_even_when_redone(ann, code, clock, seconds, no_time):
    game = ann.new_game("hard", deal=code)
    clock.shift(seconds)
    game = ann.play(game, "KS-1")
    position = Game.objects.get(pk=game["id"]).trail.position
    home = [str(move) for move in finishing_moves(position)]
    assert ann.play(game, home[0], "undo", "redo", *home[1:])["moves"] == len(home) + 2
    assert ann.get("/api/v1/games").json()["results"][0]["no_time"] == no_time
