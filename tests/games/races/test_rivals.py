from daily.models import Board
from games import engine
from games.races.models import Racer
from tests.games.races.racing import (
    RACES,
    ask,
    column,
    do,
    game_of,
    make,
    read,
    refusal,
    rest_of_line,
    win,
)

BOARD = "/api/v1/daily/{}/kings"


def test_the_careful_player_is_labelled_and_wins_at_its_pace(ann, bob, clock, run_worker):
    race = make(ann, "easy", pace="quick")
    run_worker()
    race = read(ann, race)
    assert (race["state"], race["solo"]) == ("countdown", True)
    program = race["players"][1]
    assert (program["name"], program["kind"]) == ("Computer (quick)", "program")
    assert refusal(ask(bob, race, "join")) == (404, "not_found")
    won_ms, how_far = program["progress"][-1]
    assert how_far == 100
    assert 500 * program["moves"] < won_ms <= 2000 * (program["moves"] + 2)

    clock.shift(5 + won_ms / 1000 - 0.001)
    program = read(ann, race)["players"][1]
    assert (program["place"], program["elapsed_ms"]) == (None, None)
    assert 50 < program["how_far"] < 100
    game = game_of(ann, race)
    clock.shift(1)
    ann.play(game, *rest_of_line(game))
    assert column(read(ann, race), "place") == [2, 1]

    do(ann, race, "rematch")
    assert do(ann, race, "start")["state"] == "countdown"
    record = ann.get(RACES).json()["record"]
    assert (record["raced"], record["solo"]) == (0, 1)


def test_no_request_plays_the_programs_game_and_a_late_program_begins_late(
    ann, clock, run_worker, published, monkeypatch
):
    with monkeypatch.context() as requests:
        requests.delattr(engine, "play_carefully")
        race = make(ann, "easy", pace="quick")
        clock.shift(5 + 600)
        published(lambda: read(ann, race))
        assert column(read(ann, race), "how_far") == [0, 0]

    assert [f"race:{race['code']}", {"changed": True}] in published(run_worker)

    race = read(ann, race)
    program = race["players"][1]
    assert (race["state"], program["how_far"]) == ("racing", 0)
    assert program["progress"][0][0] > 600_000
    stored = Racer.objects.first().race
    assert stored.ends_at == stored.moment_at(program["progress"][-1][0] + 180_000)
    assert stored.deal.secret_until == stored.ends_at


def test_a_player_races_their_own_win_and_need_not_wait_for_it(ann, bob, clock):
    game = ann.new_game(winnable=True)
    body = {"variant": "kings", "recording": game["id"]}
    assert refusal(ann.post_json(RACES, body)) == (409, "not_a_win")
    *line, last = rest_of_line(game)
    game = ann.play(game, *line)
    clock.shift(200)
    ann.play(game, last)
    assert refusal(bob.post_json(RACES, body)) == (404, "not_found")

    race = make(ann, recording=game["id"])
    clock.shift(5 + 100)
    assert game_of(ann, race)["deal"] == game["deal"]
    win(ann, race)

    race = read(ann, race)
    assert (race["state"], column(race, "place")) == ("over", [1, 2])
    assert column(race, "name") == ["ann", "ann (recording)"]
    assert 50 < race["players"][1]["how_far"] < 100


def test_a_rival_that_has_not_moved_yet_does_not_come_first(ann, clock, run_worker):
    race = make(ann, "easy", pace="relaxed")
    run_worker()
    clock.shift(6)
    ann.play(game_of(ann, race), "resign")
    race = read(ann, race)
    assert (race["state"], column(race, "place")) == ("over", [None, None])


def test_a_boards_win_can_be_raced_only_once_it_has_closed(ann, guest, clock, settings):
    settings.YUKON_DAILY_VARIANTS = ["kings"]
    game = ann.post_json(f"{BOARD.format('today')}/play").json()
    clock.shift(90)
    ann.play(game, *rest_of_line(game))
    board = Board.objects.get()
    address = f"{BOARD.format(board.date)}/replays/ann/race"
    assert guest.post_json(address).status_code == 403
    own_win = {"variant": "kings", "recording": game["id"]}
    assert refusal(ann.post_json(RACES, own_win)) == (403, "deal_secret")

    clock.move_to(board.final_at)
    race = guest.post_json(address).json()
    clock.shift(5 + 90 + 180)

    race = read(guest, race)
    assert [race["players"][1][key] for key in ("kind", "elapsed_ms")] == ["recording", 90_000]
    assert column(race, "place") == [2, 1]
    assert Racer.objects.first().race.deal.secret_until == board.final_at
    assert board.entries.count() == 1
