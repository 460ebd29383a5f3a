import time

import pytest

from daily.boards.store import ensure_todays_boards
from daily.models import Entry
from games.models import Game
from games.play.start import start_game
from tests.daily.playing import (
    TODAY,
    finish,
    leaderboard,
    line_of,
    names,
    read,
    refusal,
    result,
    start,
    streak,
)
from tests.support.racing import race

pytestmark = pytest.mark.postgresql

PLAY = "/api/v1/daily/today/kings/play"


def test_playing_needs_a_login_even_for_a_known_guest(guest):
    assert refusal(guest.post_json(PLAY)) == (401, "not_authenticated")
    guest.new_game()
    assert refusal(guest.post_json(PLAY)) == (401, "not_authenticated")


def test_only_a_post_with_the_csrf_token_starts_the_clock(ann):
    for path in ("daily", "daily/today/kings", "daily/today/kings/leaderboard", "calendar"):
        read(ann, path)
    assert ann.get(PLAY).status_code == 405
    assert refusal(ann.post(PLAY, content_type="application/json")) == (403, "csrf_failed")
    assert not Game.objects.exists()


def test_restart_undo_and_a_second_device_keep_the_game_and_its_start(ann, clock):
    first = ann.post_json(PLAY)
    game, line = first.json(), line_of(first.json())
    clock.advance(seconds=100)
    ann.play(game, line[0], "undo", line[0], "restart")
    again = ann.another_tab().post_json(f"/api/v1/daily/{TODAY}/kings/play")
    assert (first.status_code, again.status_code) == (201, 200)
    assert (again.json()["id"], again.json()["elapsed_ms"]) == (game["id"], 100_000)
    assert leaderboard(ann)["me"]["state"] == "playing"

    clock.advance(seconds=50)
    finish(ann, again.json())
    figures = {"elapsed_ms": 150_000, "moves": len(line) + 2, "undos": 2, "breaks": 0}
    assert leaderboard(ann)["results"] == [{"rank": 1, "username": "ann", **figures}]


def test_a_win_sent_again_or_undone_is_one_unchanged_result(ann, clock):
    game = start(ann)
    clock.advance(seconds=200)
    won = finish(ann, game)
    before = leaderboard(ann), read(ann, "standings")
    clock.advance(seconds=200)
    finish(ann, game)
    assert refusal(ann.act(won, "undo")) == (400, "game_over")
    assert start(ann)["status"] == "won"
    assert (leaderboard(ann), read(ann, "standings")) == before
    board = read(ann, "daily/today/kings")
    assert (board["players"], board["wins"], board["me"]["rank"]) == (1, 1, 1)


def test_a_win_in_two_seconds_is_held_kept_and_explained(ann, guest, win):
    win(ann, seconds=2)
    me = leaderboard(ann)["me"]
    assert (me["state"], me["rank"], me["elapsed_ms"], me["points"]) == ("held", None, 2000, 0)
    assert "staff will check" in me["reason"]
    assert leaderboard(guest)["count"] == read(guest, "standings")["count"] == 0
    assert streak(ann) == (1, 1)


@pytest.mark.parametrize(
    ("least", "seconds", "state"), [(250, 15, "ranked"), (250, 14.999, "held"), (0, 0, "ranked")]
)
def test_the_least_time_a_move_is_a_setting(db, settings, least, seconds, state):
    settings.YUKON_MIN_MS_PER_MOVE = least
    assert result("ann", seconds, moves=60).state == state


def test_thirty_moves_that_arrive_at_once_after_a_tunnel_rank(ann, clock):
    game = start(ann)
    line = line_of(game)
    clock.advance(seconds=40)
    game = ann.play(game, *line[:-30])
    clock.advance(seconds=60)
    ann.play(game, *line[-30:])
    assert leaderboard(ann)["me"]["rank"] == 1


def test_a_hint_lists_the_win_apart_however_fast(ann, run_worker):
    game = start(ann)
    run_worker()
    assert ann.hint(game).status_code == 200
    finish(ann, game)
    board = leaderboard(ann)
    assert (board["me"]["state"], board["count"], board["results"]) == ("assisted", 0, [])
    assert (board["assisted"]["count"], names(board["assisted"]["results"])) == (1, ["ann"])
    assert streak(ann) == (1, 1)


def test_a_game_begun_at_2359_and_won_at_0001_ranks_on_the_earlier_board(ann, clock):
    clock.set("2027-03-10 23:59")
    game = start(ann)
    clock.set("2027-03-11 00:01")
    finish(ann, game)
    assert leaderboard(ann, TODAY)["me"]["rank"] == 1
    assert leaderboard(ann)["me"] is None
    assert start(ann)["daily"] == {"date": "2027-03-11", "variant": "kings"}
    assert streak(ann) == (1, 1)


@pytest.mark.parametrize(
    ("begun", "won", "state"),
    [
        ("10 23:59:59.999", "11 00:59:59.999", "ranked"),
        ("10 23:59:59.999", "11 01:00:00", "unranked"),
        ("11 00:00:00", "11 00:10:00", "unranked"),
        ("20 09:00:00", "20 09:10:00", "unranked"),
    ],
)
def test_a_late_game_is_kept_but_unranked(ann, clock, begun, won, state):
    ensure_todays_boards()
    clock.set(f"2027-03-{begun}")
    game = start(ann, TODAY)
    clock.set(f"2027-03-{won}")
    finish(ann, game)
    board = leaderboard(ann, TODAY)
    assert (board["me"]["state"], board["me"]["won"]) == (state, True)
    assert board["count"] == streak(ann)[1] == (state == "ranked")


def test_pause_and_resign_wait_for_the_board_to_close(ann, clock):
    game = start(ann)
    clock.set("2027-03-11 00:59:59")
    for action in ("pause", "resign"):
        assert refusal(ann.act(game, action)) == (400, "timed_game")
    clock.advance(seconds=1)
    assert "won by an hour after" in leaderboard(ann, TODAY)["me"]["reason"]
    ann.play(game, "pause", "resign")
    me = leaderboard(ann, TODAY)["me"]
    assert (me["state"], me["won"]) == ("unranked", False)


def test_a_closed_board_is_an_ordinary_deal_that_changes_no_result(ann, guest, clock, win):
    win(ann, seconds=500)
    clock.advance(days=1)
    before = leaderboard(ann, TODAY)
    for client in (ann, ann, guest):
        game = finish(client, client.new_game(deal=before["board"]["deal"]))
        assert game["daily"] is None
    assert leaderboard(ann, TODAY) == before


@pytest.mark.django_db(transaction=True)
def test_twenty_racing_starts_and_wins_make_one_result(ann, clock, monkeypatch):
    def start_slowly(*arguments, **options):
        # Leaves the other requests time to find that there is no entry yet.
        time.sleep(0.2)
        return start_game(*arguments, **options)

    monkeypatch.setattr("daily.boards.entries.start_game", start_slowly)
    ensure_todays_boards()
    tabs = [ann.another_tab() for _ in range(20)]
    replies = race([lambda tab=tab: tab.post_json(PLAY) for tab in tabs])
    assert sorted(reply.status_code for reply in replies) == [200] * 19 + [201]
    game = replies[0].json()
    *opening, last = line_of(game)
    game = ann.play(game, *opening)
    clock.advance(seconds=300)
    race([lambda tab=tab: tab.play(game, last) for tab in tabs])
    assert Game.objects.count() == Entry.objects.count() == leaderboard(ann)["count"] == 1
    assert read(ann, "standings")["me"]["wins"] == 1


@pytest.mark.parametrize(("seconds", "state"), [(5, "ranked"), (4.999, "held")])
def test_the_check_for_speed_leaves_out_safe_moves(ann, clock, seconds, state):
    game = start(ann)
    *line, last = line_of(game)
    game = ann.play(game, *line)
    Game.objects.update(safe_moves=len(line) + 1 - 20)
    clock.advance(seconds=seconds)
    ann.play(game, last)
    assert leaderboard(ann)["me"]["state"] == state
