from tests.daily.playing import finish, leaderboard, line_of, refusal, start


def test_a_break_stops_the_clock_until_the_next_action_and_costs_20_seconds(ann, clock):
    game = start(ann)
    clock.advance(seconds=100)
    game = ann.play(game, "break")
    clock.advance(minutes=15)
    game = ann.game(game)
    assert (game["paused"], game["elapsed_ms"], game["breaks"]) == (True, 120_000, 1)

    game = ann.play(game, "resume")
    clock.advance(seconds=60)
    finish(ann, game)
    board = leaderboard(ann)
    for row in (board["results"][0], board["me"]):
        assert (row["rank"], row["elapsed_ms"], row["breaks"]) == (1, 180_000, 1)


def test_a_third_break_is_refused_and_one_sent_twice_counts_once(ann):
    game = start(ann)
    ann.play(game, "break")
    game = ann.play(game, "break", "resume", "break", "resume")
    assert refusal(ann.act(game, "break")) == (400, "no_break_left")
    game = ann.game(game)
    assert (game["paused"], game["elapsed_ms"], game["breaks"]) == (False, 40_000, 2)


def test_an_ordinary_game_has_no_breaks(ann):
    assert refusal(ann.act(ann.new_game("kings"), "break")) == (400, "no_break_left")


def test_a_break_counts_from_when_the_server_hears_of_it(ann, clock):
    game = start(ann)
    clock.advance(seconds=100)
    body = {"version": 0, "actions": ["break"], "ago_ms": [90_000]}
    reply = ann.post_json(f"/api/v1/games/{game['id']}/actions", body)
    assert reply.json()["elapsed_ms"] == 120_000


def test_the_cost_of_breaks_does_not_make_an_impossible_win_look_human(ann, settings):
    settings.YUKON_MIN_MS_PER_MOVE = 100
    finish(ann, ann.play(start(ann), "break", "break"))
    assert leaderboard(ann)["me"]["state"] == "held"


def test_an_unfinished_entry_says_how_far_it_got(ann):
    game = start(ann)
    game = ann.play(game, *line_of(game)[:20], "restart")
    assert leaderboard(ann)["me"]["furthest"] == game["furthest"] > game["how_far"] == 0
