from datetime import timedelta

import pytest
from django.core.cache import cache
from django.utils import timezone

from config.base import jobs
from games import engine, frames
from games.deals.pool import fill_pools
from games.help import odds
from games.models import Deal, Game, Mode, Review
from games.reviews import analysis, api, tasks
from games.reviews.tasks import take_next_turn, waiting_reviews
from games.rules import VARIANTS, parse_position
from games.statistics import records as statistics
from tests.support.positions import A_GUESS, ONE_TURN_FROM_HOME, RUSSIAN_TRAP, labelled

WIN = ("KS-3", "6C-F", "7C-F", "8C-F", "KC-1", "finish")


@pytest.fixture
def reviewed(ann, run_worker):
    def ask(game):
        ann.get(f"/api/v1/games/{game['id']}/review")
        run_worker()
        return ann.get(f"/api/v1/games/{game['id']}/review").json()

    return ask


def played(client, *actions):
    return client.play(client.new_game("hard", position=A_GUESS), *actions)


def marks(review):
    return [frame["choice"] and frame["choice"]["mark"] for frame in review["frames"]]


def try_again(client, game, frame, *moves):
    return client.post_json(f"/api/v1/games/{game['id']}/try", {"frame": frame, "moves": moves})


def test_by_suit_a_mark_counts_only_winnable_arrangements_and_there_is_no_luck(ann, reviewed):
    game = ann.new_game("russian", position=RUSSIAN_TRAP)
    review = reviewed(ann.play(game, "5H-2", "undo", "8C-6", "resign"))
    assert marks(review)[:4] == [None, "blunder", None, "best"]
    start, trap = review["frames"][:2]
    assert (trap["choice"]["odds"], trap["choice"]["best_odds"]) == (0, 1)
    assert 0.03 < start["odds"] < 0.08

    won = ann.play(ann.new_game("russian", position=A_GUESS), "KS-3", "resign")
    assert reviewed(won)["scores"]["luck"] is None


def test_a_wrong_guess_is_bad_luck_and_making_it_again_a_blunder(ann, reviewed, monkeypatch):
    monkeypatch.setattr(tasks, "SKILL_FROM_MOVES", 1)
    game = played(ann, "KC-3", "undo", "KC-3", "undo", "redo", "undo", *WIN)
    review = reviewed(game)
    assert marks(review)[:8] == [None, "best", None, "blunder", None, "blunder", None, "best"]
    assert [frame["bad_luck"] for frame in review["frames"][:4]] == [False, True, False, False]
    assert [frame["odds"] for frame in review["frames"][:4]] == [1, 0, 1, 0]
    assert review["frames"][3]["choice"] == {
        "mark": "blunder",
        "odds": 0,
        "best_odds": 1,
        "best": ["KS-3"],
        "why": "Moving the K♠ turns up the last hidden card in its pile. "
        "The K♠ needs the only empty pile more than the K♣ does.",
    }
    scores = review["scores"]
    assert (scores["marks"], scores["skill"]) == ({"best": 2, "blunder": 1}, 50)
    assert (scores["luck"], scores["raised"], scores["lowered"]) == (25, 0, 0.5)


def test_learning_from_a_guess_is_full_skill_unless_the_game_had_help_or_was_short(
    ann, reviewed, monkeypatch
):
    monkeypatch.setattr(tasks, "SKILL_FROM_MOVES", 6)
    alone, helped, short = (played(ann, "KC-3", "undo") for _ in range(3))
    ann.odds(helped)
    games = [ann.play(alone, *WIN), ann.play(helped, *WIN), ann.play(short, "KS-3", "resign")]
    found = [reviewed(game)["scores"] for game in games]
    assert [scores["marks"] for scores in found] == [{"best": 2}] * 3
    assert [scores["skill"] for scores in found] == [100, None, None]
    assert [ann.game(game)["skill"] for game in games] == [100, None, None]


def test_a_right_guess_is_luck_and_no_skill(ann, reviewed, monkeypatch):
    monkeypatch.setattr(tasks, "SKILL_FROM_MOVES", 1)
    review = reviewed(played(ann, *WIN))
    assert (review["scores"]["skill"], review["scores"]["luck"]) == (None, 75)
    assert set(marks(review)) == {None}


def test_sending_home_a_card_that_nothing_needs_is_not_weighed(ann, reviewed, monkeypatch):
    weighed = []
    monkeypatch.setattr(analysis, "weigh", lambda _, __, move: weighed.append(str(move)))
    game = ann.new_game("hard", position="KS QS / KH / JH / KC | QH / - / - / -")
    review = reviewed(ann.play(game, "QS-F", "JH-F", "KS-F", "QH-F", "KH-F", "resign"))
    assert weighed == ["QS-F", "KS-F", "QH-F"]
    assert [frame["odds"] for frame in review["frames"]] == [1] * 6


def test_a_detour_left_out_of_a_long_game_still_taught_its_cards(ann, reviewed, monkeypatch):
    monkeypatch.setattr(frames, "MAX_FRAMES", 3)
    assert marks(reviewed(played(ann, "KC-3", "undo", "KC-3", "resign"))) == [None, "blunder"]


def test_a_long_game_is_sampled_but_its_losing_moves_are_all_weighed(ann, reviewed, monkeypatch):
    monkeypatch.setattr(analysis, "MOST_WEIGHED", 1)
    review = reviewed(played(ann, "KS-3", "undo", "KC-3", "undo", *WIN))
    assert (marks(review)[3], marks(review)[5]) == ("blunder", None)
    assert review["scores"]["sampled"]


def test_a_review_that_has_used_its_nodes_ends_without_odds(ann, reviewed, monkeypatch):
    monkeypatch.setattr(analysis, "FULL_EFFORT_NODES", 0)
    review = reviewed(played(ann, "KC-3", "resign"))
    assert (review["turning_point"], review["scores"]["sampled"]) == (1, True)
    assert {frame["odds"] for frame in review["frames"]} == {None}


def dealt_game(ann, moves):
    """Resigned after some moves of a win."""
    text = labelled("kings-deals", "winnable")[0]
    line = engine.solve(parse_position(VARIANTS["kings"], text), nodes=100_000).line
    return ann.play(ann.new_game("kings", position=text), *map(str, line[:moves]), "resign")


def test_no_search_for_a_review_has_a_time_limit(ann, reviewed, monkeypatch):
    limits = set()

    def spy_on(name):
        search = getattr(engine.solver, name)

        def spy(*position, **budget):
            limits.add((name, budget["seconds"]))
            return search(*position, **budget)

        monkeypatch.setattr(engine.solver, name, spy)

    game = played(ann, "KC-3", "resign")
    spy_on("solve")
    spy_on("odds")
    reviewed(game)
    assert limits == {("solve", None), ("odds", None)}


def test_a_review_runs_out_of_nodes_at_one_place_whatever_its_turns_and_the_cache(
    ann, reviewed, monkeypatch
):
    monkeypatch.setattr(odds, "SAMPLES", 30)
    monkeypatch.setattr(analysis, "FULL_EFFORT_NODES", 30_000)
    game, reviews = dealt_game(ann, 12), []
    for turn_seconds, is_cached in ((60, False), (0, True), (0, False)):
        monkeypatch.setattr(tasks, "TURN_SECONDS", turn_seconds)
        Review.objects.all().delete()
        if not is_cached:
            cache.clear()
        reviews.append(reviewed(game))
    first, *_, last = reviews[0]["frames"]
    assert (first["odds"] > 0, last["odds"], reviews[0]["scores"]["sampled"]) == (True, None, True)
    assert reviews == reviews[:1] * 3


def test_odds_cut_short_on_a_busy_machine_mark_no_move(ann, reviewed, run_worker, monkeypatch):
    for limit in ("QUICK_SECONDS", "LONGEST_SECONDS"):
        monkeypatch.setattr(odds, limit, 0)
    monkeypatch.setattr(api, "LONGEST_SECONDS", 0)
    game = played(ann)
    ann.odds(game)
    run_worker(["hints"])
    assert ann.odds(game).json()["samples"] == 0
    game = ann.play(game, "KC-3", "resign")
    tried = ann.post_json(f"/api/v1/games/{game['id']}/try", {"frame": 0, "moves": ["KS-3"]})
    assert (tried.status_code, tried.json()["code"]) == (409, "no_odds")
    assert reviewed(game)["frames"][0]["odds"] == 1


def test_a_dealt_game_gets_its_skill_unasked_and_its_winner_sees_it_at_once(
    ann, run_worker, monkeypatch
):
    monkeypatch.setattr(odds, "SAMPLES", 40)
    text = labelled("kings-deals", "winnable")[0]
    game = ann.new_game("kings", position=text)
    until = timezone.now() + timedelta(hours=1)
    Deal.objects.update(source=Deal.Source.DAILY, secret_until=until)
    Game.objects.update(mode=Mode.DAILY)
    line = engine.solve(parse_position(VARIANTS["kings"], text), 10).line
    assert ann.play(game, *map(str, line))["skill"] is None
    run_worker()
    found = ann.get(f"/api/v1/games/{game['id']}/scores").json()
    assert (found["state"], found["scores"]["skill"]) == ("done", ann.game(game)["skill"])
    assert found["scores"]["luck"] > 50
    assert Review.objects.get().opened_at is None
    review = ann.get(f"/api/v1/games/{game['id']}/review").json()
    assert None not in {frame["odds"] for frame in review["frames"]}
    assert ann.get(f"/api/v1/games/{game['id']}/solution").status_code == 200
    assert Review.objects.get().opened_at


def test_the_trend_has_the_latest_first_tries_at_dealt_games(ann, monkeypatch):
    monkeypatch.setattr(statistics, "CHARTED_WINS", 2)

    def scored(skill, moves=30, **options):
        game = ann.play(ann.new_game("hard", **options), "resign")
        Game.objects.filter(pk=game["id"]).update(skill=skill, moves=moves)
        return game

    first, *_ = [scored(skill) for skill in (60, 70, 80, None)]
    scored(91, moves=3)
    scored(92, position=A_GUESS)
    scored(93, deal=first["deal"])
    records = ann.get("/api/v1/statistics").json()["variants"]
    trends = {each["variant"]: [g["skill"] for g in each["recent_skills"]] for each in records}
    assert trends == {name: [] for name in VARIANTS} | {"hard": [70, 80]}


def test_nothing_is_told_of_a_secret_deal_that_was_given_up(ann, reviewed):
    game = played(ann, "KC-3", "resign")
    reviewed(game)
    Deal.objects.update(secret_until=timezone.now() + timedelta(hours=1))
    assert ann.get(f"/api/v1/games/{game['id']}/scores").json() == {
        "state": "secret",
        "scores": None,
    }
    assert {frame["odds"] for frame in reviewed(game)["frames"]} == {None}
    assert try_again(ann, game, 0, "KS-3").status_code == 403


def test_a_review_from_the_first_release_opens_at_once_and_then_gains_its_odds(ann, run_worker):
    game = played(ann, "KC-3", "resign")
    findings = [{"verdict": "winnable", "better": None}, {"verdict": "lost", "better": "KS-3"}]
    Review.objects.create(game_id=game["id"], findings=findings, frames_done=2, waiting=0)
    old = ann.get(f"/api/v1/games/{game['id']}/review").json()
    assert (old["state"], old["turning_point"], old["scores"]) == ("done", 1, None)
    run_worker()
    new = ann.get(f"/api/v1/games/{game['id']}/review").json()
    assert (new["turning_point"], new["frames"][1]["bad_luck"]) == (1, True)


def test_an_opened_review_goes_before_scores_and_other_bulk_work(ann, bob, run_worker):
    games = [
        client.play(client.new_game("hard", position=ONE_TURN_FROM_HOME), "resign")
        for client in (ann, bob)
    ]
    for client, game in zip((ann, bob), games, strict=True):
        client.get(f"/api/v1/games/{game['id']}/scores")
    bob.get(f"/api/v1/games/{games[1]['id']}/review")
    steps = []
    jobs.work_in_turns(fill_pools, lambda: steps.append(1) or True)
    take_next_turn()
    assert (steps, str(waiting_reviews().get().pk)) == ([1], games[0]["id"])


def test_trying_again_is_judged_on_what_had_been_seen_and_changes_nothing(ann):
    game = played(ann, "KC-3", "undo", "KC-3", "resign")
    before = Game.objects.values().get()
    assert try_again(ann, game, 0, "KC-3").json()["mark"] == "best"
    again = try_again(ann, game, 2, "KC-3").json()
    assert (again["mark"], "more than the K♣" in again["why"]) == ("blunder", True)
    found = try_again(ann, game, 2, "KS-3").json()
    assert (found["mark"], found["odds"]) == ("best", 1)
    assert "more than the K♣" in found["why"]
    assert Game.objects.values().get() == before


def test_a_try_may_begin_with_shuffles_and_take_any_empty_pile(ann):
    game = ann.new_game("hard", position="KS QH / KC / QS | KH / - / - / - / -")
    game = ann.play(game, "resign")
    assert try_again(ann, game, 0, "QH-2", "KH-7").json()["odds"] == 1
    assert "must make progress" in try_again(ann, game, 0, "QH-2").json()["detail"]


@pytest.mark.parametrize(
    ("frame", "moves", "code"),
    [
        (9, ["KS-3"], "invalid_request"),
        (0, [], "invalid_request"),
        (0, ["undo"], "malformed_action"),
        (0, ["6C-F"], "illegal_move"),
        (0, ["KS-3", "6C-F"], "invalid_request"),
    ],
)
def test_a_bad_try_is_refused(ann, frame, moves, code):
    response = try_again(ann, played(ann, "resign"), frame, *moves)
    assert (response.status_code, response.json()["code"]) == (400, code)
