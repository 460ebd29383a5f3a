"""What winners may watch at once, and what league mates may see of each other's games."""

from daily import moderation
from daily.models import Entry
from tests.daily.playing import (
    TODAY,
    finish,
    league_of,
    line_of,
    names,
    read,
    refusal,
    result,
    start,
)
from tests.support.api import ApiClient

BOARD = f"daily/{TODAY}/kings"


def test_the_solution_and_replays_open_to_a_winner_and_to_nobody_else(ann, bob, guest, win):
    win(bob)
    game = start(ann)
    paths = (f"{BOARD}/solution", f"{BOARD}/replays/bob")
    for client in (ann, guest):
        for path in paths:
            assert refusal(client.get(f"/api/v1/{path}")) == (403, "board_open")

    finish(ann, game)
    solution, replay = (read(ann, path) for path in paths)
    assert [frame["action"] for frame in solution["frames"]] == [None, *line_of(game)]
    assert replay["progress"][-1] == {"at_ms": 300_000, "how_far": 100}
    assert refusal(guest.get(f"/api/v1/{BOARD}/replays/bob")) == (403, "board_open")


def test_a_win_opens_no_other_board(ann, win, settings):
    settings.YUKON_DAILY_VARIANTS = ["kings", "hard"]
    win(ann)
    assert refusal(ann.get(f"/api/v1/daily/{TODAY}/hard/solution")) == (403, "board_open")


def test_a_league_mate_sees_how_far_a_game_was_at_each_moment(ann, bob, clock):
    league_of(ann, bob)
    game = start(bob)
    clock.advance(seconds=10)
    game = bob.play(game, *line_of(game)[:20])
    peak = game["how_far"]
    assert read(ann, f"{BOARD}/mates/bob")["progress"][-1] == {"at_ms": 10_000, "how_far": peak}

    clock.advance(seconds=5)
    bob.play(game, "restart")
    seen = read(ann, f"{BOARD}/mates/bob")
    assert seen == read(bob, f"games/{game['id']}/progress")
    assert seen["progress"][0] == {"at_ms": 0, "how_far": 0}
    assert seen["progress"][-1] == {"at_ms": 15_000, "how_far": 0}


def test_mates_are_listed_once_and_best_first_and_strangers_not_at_all(ann, bob, win):
    cyd, dan, eve, fay = map(ApiClient.logged_in, ("cyd", "dan", "eve", "fay"))
    league_of(ann, bob, cyd, dan, fay)
    league_of(ann, bob)
    start(bob)
    for client, seconds in ((ann, 100), (cyd, 300), (dan, 200), (eve, 100), (fay, 100)):
        win(client, seconds)
    moderation.disqualify(Entry.objects.get(player=fay.player), "A second account.")

    assert names(read(ann, f"{BOARD}/mates")["results"]) == ["dan", "cyd", "bob"]
    for name in ("eve", "fay", "nobody", "a%00"):
        assert refusal(ann.get(f"/api/v1/{BOARD}/mates/{name}")) == (404, "not_found")


def test_mates_who_won_with_a_rank_come_before_faster_wins_without_one(ann, bob):
    league_of(ann, bob, *map(ApiClient.logged_in, ("held", "hinted")))
    result("bob", 300)
    result("held", 1)
    result("hinted", 100, assisted=True)
    assert names(read(ann, f"{BOARD}/mates")["results"]) == ["bob", "held", "hinted"]


def test_a_win_after_the_close_sets_no_best_time(ann, bob, guest, win, clock):
    win(ann, 301)
    begun = start(bob)
    clock.advance(days=1)
    win(ann, 1)
    clock.advance(days=1)
    code = read(ann, BOARD)["deal"]
    games = {bob: begun, guest: guest.new_game("kings", deal=code)}
    clock.advance(seconds=41)
    for client, game in games.items():
        finish(client, game)

    def record(client):
        reasons = [game["no_time"] for game in read(client, "games")["results"]]
        return read(client, "statistics")["variants"][0]["best_ms"], reasons

    assert record(ann) == (301_000, ["doubted", None])
    assert record(bob) == record(guest) == (None, ["late"])
    deal = read(guest, f"deals/{code}")
    assert (deal["times"], deal["no_time"]) == ([], "late")
    assert [row["no_time"] for row in deal["times_after_help"]] == ["late"]
