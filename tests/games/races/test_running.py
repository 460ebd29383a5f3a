import json
from importlib import import_module
from uuid import uuid4

import pytest
from django.apps import apps
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Game
from games.races import progress
from games.races.models import Race, Racer
from tests.daily.boards.test_secrecy import CARD, every_read
from tests.games.races.racing import (
    RACES,
    advance,
    ask,
    begin,
    column,
    do,
    game_of,
    gather,
    get,
    own,
    read,
    refusal,
    rest_of_line,
    win,
)
from tests.support import racing
from tests.support.api import PASSWORD
from tests.support.positions import face_down_cards


def test_nobody_has_a_game_before_the_start_and_then_all_have_one_deal_and_clock(ann, bob, clock):
    race = do(ann, gather(ann, bob), "start")
    clock.shift(4.999)
    assert (read(ann, race)["state"], read(ann, race)["game"]) == ("countdown", None)
    assert not Game.objects.exists()
    clock.shift(0.001)
    early = game_of(ann, race)
    clock.shift(10)
    late = game_of(bob, race)
    assert read(bob, race)["state"] == "racing"
    assert (late["position"], late["elapsed_ms"]) == (early["position"], 10_000)
    assert game_of(ann.another_tab(), race)["id"] == early["id"]


def test_there_is_no_help_pause_or_break(ann, bob, clock):
    game = game_of(ann, begin(clock, ann, bob))
    assert refusal(ann.hint(game)) == (403, "no_help")
    assert [ann.act(game, action).status_code for action in ("pause", "break")] == [400, 400]
    assert ann.play(game, rest_of_line(game)[0], "undo", "redo", "restart")["undos"] == 2


@pytest.mark.postgresql
def test_a_move_costs_two_more_queries_and_its_event_says_all(ann, bob, clock, published):
    race = begin(clock, ann, bob)
    game = advance(ann, race, 10)
    deal = Race.objects.get().deal
    ordinary = bob.new_game(position=deal.position)
    with CaptureQueriesContext(connection) as plain:
        bob.play(ordinary, deal.line.split()[0])
    plain_count = len(plain)
    move = rest_of_line(game)[0]
    with CaptureQueriesContext(connection) as raced:
        [event] = published(lambda: ann.play(game, move))
    assert len(raced) == plain_count + 2

    seen = read(bob, race)["players"][0]
    figures = {name: seen[name] for name in ("version", "moves", "how_far")}
    assert event == [f"race:{race['code']}", {str(seen["id"]): figures | {"number": 1}}]
    assert seen["how_far"] == ann.game(game)["how_far"] >= 10


@pytest.mark.postgresql
def test_wins_place_in_order_and_the_last_ends_the_race(ann, bob, clock):
    race = begin(clock, ann, bob)
    clock.shift(100)
    win(bob, race)
    assert column(read(ann, race), "place") == [None, 1]
    clock.shift(20)
    win(ann, race)
    race = read(ann, race)
    assert race["state"] == "over"
    assert column(race, "place") == [2, 1]
    assert column(race, "elapsed_ms") == [120_000, 100_000]
    assert column(race, "too_fast") == [False, False]
    assert column(race, "progress")[0][-1] == [120_000, 100]


@pytest.mark.postgresql
def test_three_minutes_after_a_win_the_rest_are_placed_by_their_furthest(
    ann, bob, cat, guest, clock, django_capture_on_commit_callbacks
):
    race = begin(clock, ann, bob, cat, guest)
    ann.play(advance(ann, race, 60), "resign")
    slow = advance(bob, race, 10)
    cat.play(advance(cat, race, 30), "restart")
    clock.shift(60)
    with django_capture_on_commit_callbacks(execute=True):
        win(guest, race)
    clock.shift(179.999)
    assert column(read(ann, race), "place") == [None, None, None, 1]
    clock.shift(0.001)

    # Before anyone has looked at the race again, the game is an ordinary one.
    assert bob.play(slow, "pause", *rest_of_line(slow))["deal"]

    race = read(ann, race)
    assert (race["state"], column(race, "place")) == ("over", [4, 3, 2, 1])
    assert column(race, "status") == ["forfeited", "unfinished", "unfinished", "won"]
    assert column(race, "score") == [0, 1, 2, 3]
    assert 10 <= race["players"][1]["how_far"] < 30 <= race["players"][2]["how_far"]


def test_a_race_with_no_win_ends_after_thirty_minutes(ann, bob, clock):
    race = begin(clock, ann, bob)
    advance(bob, race, 1)
    clock.shift(30 * 60 - 1)
    assert read(ann, race)["state"] == "racing"
    clock.shift(1)
    assert bob.get(RACES).json()["results"][0]["place"] == 1
    assert column(read(ann, race), "place") == [2, 1]


def test_leaving_forfeits_and_a_game_left_unfinished_goes_on(ann, bob, clock):
    race = begin(clock, ann, bob)
    game = advance(bob, race, 5)
    assert own(do(bob, race, "leave"))["status"] == "forfeited"
    assert own(do(bob, race, "join"))["status"] == "forfeited"
    assert refusal(bob.hint(game)) == (403, "no_help")
    win(ann, race)
    assert column(read(bob, race), "place") == [1, 2]
    assert bob.hint(game).status_code in (200, 202)


def test_the_last_player_left_can_end_the_race(ann, bob, cat, clock):
    assert refusal(ask(ann, gather(ann, bob), "end")) == (409, "not_started")
    race = begin(clock, ann, bob, cat)
    game = advance(ann, race, 5)
    do(cat, race, "leave")
    game_of(bob, race)
    do(bob, race, "away")
    assert not read(ann, race)["may_end"]
    assert refusal(ask(ann, race, "end")) == (409, "others_racing")
    bob.play(advance(bob, race, 20), "resign")
    assert read(ann, race)["may_end"]
    assert refusal(ask(bob, race, "end")) == (409, "others_racing")
    assert refusal(ask(cat, race, "end")) == (403, "not_in_race")

    ended = do(ann, race, "end")

    assert (ended["state"], ended["may_end"], column(ended, "place")) == ("over", False, [1, 2, 3])
    assert do(ann, race, "end") == ended
    assert ann.play(game, "pause")["paused"]
    do(bob, race, "rematch")
    assert do(ann, race, "end")["state"] == "lobby"


def test_a_winner_need_not_wait_for_someone_who_never_came(ann, bob, clock):
    race = begin(clock, ann, bob)
    win(ann, race)
    assert refusal(ask(ann, race, "end")) == (409, "others_racing")
    clock.shift(90)
    assert column(do(ann, race, "end"), "place") == [1, 2]


@pytest.mark.parametrize("last_step", ["leave", "end"])
def test_nobody_comes_first_by_forfeiting_or_without_a_move(ann, bob, clock, last_step):
    race = begin(clock, ann, bob)
    bob.play(advance(bob, race, 20), "resign")
    race = do(ann, race, last_step)
    assert (race["state"], column(race, "place")) == ("over", [None, None])
    assert column(race, "score") == [0, 0]
    assert [one.get(RACES).json()["record"]["first"] for one in (ann, bob)] == [0, 0]


def test_any_move_beats_none(ann, bob, cat, clock):
    race = begin(clock, ann, bob, cat)
    game = game_of(cat, race)
    cat.play(game, rest_of_line(game)[0])
    Racer.objects.update(progress=[])
    clock.shift(30 * 60)
    race = read(ann, race)
    assert (column(race, "place"), column(race, "score")) == ([2, 3, 1], [0, 0, 2])


@pytest.mark.postgresql
def test_first_places_that_the_second_release_gave_for_nothing_are_cleared(ann, bob, clock):
    races = [begin(clock, ann, bob) for _ in range(3)]
    for race in races:
        advance(ann, race, 5)
        do(bob, race, "leave")
        do(ann, race, "end")
    firsts = Racer.objects.filter(place=1)
    firsts.filter(race__lobby__code=races[0]["code"]).update(status="forfeited")
    firsts.filter(race__lobby__code=races[1]["code"]).update(moves=0, progress=[])

    migration = import_module("games.races.migrations.0002_away_and_first_places")
    migration.clear_false_places(apps, None)

    places = [column(read(ann, race), "place") for race in races]
    assert places == [[None, None], [None, None], [1, 2]]


def test_the_score_keeps_those_who_left(ann, bob, cat, clock):
    race = begin(clock, ann, bob, cat)
    for player in (cat, ann, bob):
        win(player, race)
    do(cat, race, "leave")
    do(ann, race, "rematch")
    race = do(ann, race, "start")
    assert column(race, "name") == ["ann", "bob"]
    scores = [(row["name"], row["score"]) for row in race["scores"]]
    assert scores == [("cat", 2), ("ann", 1), ("bob", 0)]


def test_an_impossibly_fast_win_is_marked_and_is_no_best_time(ann, bob, clock):
    race = begin(clock, ann, bob)
    clock.shift(2)
    game = win(ann, race)
    do(bob, race, "leave")
    assert (own(read(ann, race))["too_fast"], own(read(ann, race))["place"]) == (True, 1)
    assert not Game.objects.get(pk=game["id"]).time_counts
    record = ann.get(RACES).json()["record"]
    assert record == {"raced": 1, "first": 1, "won": 1, "best_ms": None, "solo": 0}


@pytest.mark.django_db(transaction=True)
def test_wins_at_one_instant_get_distinct_places(ann, bob, cat, clock):
    players = [ann, bob, cat]
    race = begin(clock, *players)
    games = [game_of(player, race) for player in players]
    *line, last = rest_of_line(games[0])
    games = [player.play(game, *line) for player, game in zip(players, games, strict=True)]
    wins = [
        lambda p=p, game=game: p.play(game, last) for p, game in zip(players, games, strict=True)
    ]

    racing.race([*wins, lambda: read(ann.another_tab(), race)])

    places = column(read(ann, race), "place")
    assert sorted(places) == [1, 2, 3]
    racing.race(wins)
    assert column(read(ann, race), "place") == places


@pytest.mark.django_db(transaction=True)
def test_two_tabs_start_one_race_and_get_one_game(ann, bob, clock):
    race = gather(ann, bob)
    tabs = [ann.another_tab() for _ in range(3)]
    racing.race([lambda tab=tab: do(tab, race, "start") for tab in tabs])
    clock.shift(5)
    games = racing.race([lambda tab=tab: read(tab, race)["game"] for tab in tabs])
    assert set(games) == {str(Game.objects.get().pk)}
    assert Race.objects.count() == 1


@pytest.mark.postgresql
def test_a_rematch_keeps_the_players_and_the_score_and_takes_latecomers(ann, bob, cat, clock):
    race = begin(clock, ann, bob)
    late = do(cat, race, "join")
    assert (late["game"], own(late)["status"], len(late["players"])) == (None, "waiting", 2)
    assert do(bob, race, "rematch")["state"] == "racing"
    first = win(ann, race)
    win(bob, race)

    again = do(bob, race, "rematch")
    assert do(bob, race, "rematch") == again
    assert (again["state"], again["number"], again["game"]) == ("lobby", 2, None)
    assert column(again, "ready") == [False, True, False]
    do(ann, race, "start")
    clock.shift(5)
    assert game_of(cat, race)["position"] == game_of(ann, race)["position"]
    assert game_of(ann, race)["id"] != first["id"]
    for player in (cat, ann, bob):
        win(player, race)

    assert column(read(ann, race), "score") == [2, 0, 2]
    assert column(read(ann, race, "/results/1"), "score") == [1, 0]
    history = ann.get(RACES).json()["results"]
    assert [(row["place"], row["rivals"]) for row in history] == [(2, ["bob", "cat"]), (1, ["bob"])]
    assert ann.get(RACES, {"game": first["id"]}).json()["results"] == history[1:]


def test_the_deal_and_others_tables_are_secret_from_all_but_a_winner(ann, bob, cat, clock):
    race = begin(clock, ann, bob, cat)
    deal = Race.objects.get().deal
    table = f"/players/{column(race, 'id')[1]}/table"
    replay = f"/results/1/{column(race, 'id')[1]}"
    game = advance(bob, race, 3)
    resigned = cat.play(game_of(cat, race), "resign")

    assert refusal(get(ann, race, table)) == refusal(get(cat, race, table)) == (403, "not_won")
    assert refusal(get(ann, race, replay)) == (409, "race_on")
    assert cat.get(f"/api/v1/games/{resigned['id']}/solution").status_code == 403
    assert cat.get(f"/api/v1/deals/{deal.code}").status_code == 404
    assert deal.code not in json.dumps([read(ann, race), game, cat.get(RACES).json()])

    win(ann, race)
    watched = read(ann, race, table)
    assert watched["position"] == game["position"]
    hidden = face_down_cards(Game.objects.get(pk=game["id"]).position)
    assert hidden
    assert not hidden & set(watched["position"].split())

    clock.shift(180)
    assert read(cat, race)["deal"] == deal.code
    bob.play(game, "undo")
    assert read(cat, race, replay)["frames"][-1]["position"] == game["position"]
    assert refusal(get(ann, race, table)) == (409, "race_over")


@pytest.mark.slow
@pytest.mark.parametrize(("watched", "no_time"), [(0, "seen"), (1, None)])
def test_a_game_won_after_a_rivals_replay_sets_no_time(ann, guest, clock, watched, no_time):
    race = begin(clock, ann, guest)
    game = advance(guest, race, 3)
    clock.shift(120)
    win(ann, race)
    clock.shift(200)
    read(guest, race, f"/results/1/{column(race, 'id')[watched]}")
    signup = {"username": "gus", "password": PASSWORD}
    assert guest.post_json("/_allauth/browser/v1/auth/signup", signup).status_code == 200
    clock.shift(60)
    guest.play(game, *rest_of_line(game))
    [won] = guest.get("/api/v1/games").json()["results"]
    assert (won["status"], won["no_time"]) == ("won", no_time)


def test_no_route_gives_a_card_early_or_a_rivals_table(ann, bob, clock):
    race = do(ann, gather(ann, bob), "start")
    deal = Race.objects.get().deal
    values = {"date": "today", "variant": "hard", "username": "bob"}

    def all_told(game_id):
        replies = [
            response.getvalue().decode()
            for code in (race["code"], deal.code)
            for response in every_read(ann, code=code, id=game_id, **values).values()
        ]
        rival = column(race, "id")[1]
        others = (f"/players/{rival}/table", f"/results/1/{rival}")
        return " ".join(replies + [get(ann, race, rest).text for rest in others])

    assert not CARD.findall(all_told(uuid4()))
    clock.shift(5)
    rivals_game = advance(bob, race, 50)
    own_game = game_of(ann, race)
    for game in (own_game, rivals_game):
        told = all_told(game["id"])
        assert set(CARD.findall(told)) == set(CARD.findall(own_game["position"]))
        assert deal.code not in told
        assert rivals_game["id"] not in told


def test_everyone_leaving_in_the_countdown_ends_the_race(ann, bob):
    race = do(ann, gather(ann, bob), "start")
    do(ann, race, "leave")
    race = do(bob, race, "leave")
    assert (race["state"], race["closed"], column(race, "score")) == ("over", True, [0, 0])
    assert refusal(ask(ann, race, "rematch")) == (403, "not_in_race")


def test_a_long_progress_is_thinned_but_keeps_its_furthest():
    points = [[0, 90]]
    for ms in range(1, 2000):
        points = progress.extended(points, ms, ms % 50)
    assert len(points) <= progress.MAX_POINTS
    assert (points[0], points[-1]) == ([0, 90], [1999, 49])
