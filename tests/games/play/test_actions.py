import pytest
import time_machine
from django.contrib.sessions.models import Session
from django.forms import model_to_dict
from django.utils import timezone

from accounts.models import User
from accounts.players import delete_user
from games.log import read_log
from games.models import Game
from games.play import actions
from games.play.actions import MAX_ACTIONS
from games.rules.actions import Command, parse_action
from games.signals import game_changed, game_ended
from tests.support.positions import CIRCLING, ONE_MOVE_FROM_STUCK, ONE_TURN_FROM_HOME, run_of
from tests.support.racing import race

pytestmark = pytest.mark.postgresql


@pytest.fixture
def game(ann):
    return ann.new_game("hard", position=ONE_TURN_FROM_HOME)


def without_clock(game):
    return {name: value for name, value in game.items() if name != "elapsed_ms"}


def test_a_move_turns_up_a_card_and_undo_turns_it_down(ann, game):
    moved = ann.play(game, "KS-1")
    assert moved["position"] == "KS / QS / KH / KD / KC / - / -"
    undone = ann.play(moved, "undo")
    assert undone["position"] == "- / ?? | KS / KH / KD / KC / - / -"
    assert (undone["version"], undone["moves"], undone["undos"]) == (2, 1, 1)


def test_redo_plays_again_what_restart_took_back(ann, game):
    played = ann.play(game, "KH-F", "KS-1", "QS-F")
    restarted = ann.play(played, "restart")
    assert restarted["position"] == game["position"]
    redone = ann.play(restarted, "redo", "redo", "redo")
    assert redone["position"] == played["position"]
    assert (redone["moves"], redone["undos"]) == (6, 1)


def test_several_moves_undone_at_once_count_as_one_undo(ann, game):
    game = ann.play(game, "KH-F", "KD-F", "KC-F", "undo:2")
    assert (game["position"], game["undos"]) == ("- / ?? | KS / - / KD / KC / - / -", 1)


def test_a_new_move_leaves_nothing_to_redo(ann, game):
    reply = ann.act(game, "KH-F", "undo", "KD-F", "redo").json()
    assert (reply["index"], reply["detail"]) == (3, "There is no move to redo.")


def test_a_reload_finds_the_game_as_it_was(ann, game):
    game = ann.play(game, "KH-F", "KS-1", "undo")
    assert (game["trail"], game["depth"]) == ("3h01.2101+", 1)
    assert without_clock(ann.game(game)) == without_clock(game)


def test_auto_complete_wins_and_counts_no_moves(ann, game):
    assert ann.act(game, "finish").status_code == 400
    game = ann.play(game, "KS-1")
    assert game["can_finish"]
    won = ann.play(game, "finish")
    assert (won["status"], won["moves"], won["foundations"]) == ("won", 1, [13] * 4)


def test_a_resent_request_plays_nothing_twice(ann, game):
    ann.play(game, "KH-F", "undo")
    again = ann.play(game, "KH-F", "undo", "KD-F")
    assert (again["version"], again["moves"], again["undos"]) == (3, 2, 1)
    assert without_clock(ann.play(game, "KH-F")) == without_clock(again)


@pytest.mark.parametrize("version", [0, 2, 10**30])
def test_a_stale_or_future_request_gets_the_game_and_overwrites_nothing(ann, game, version):
    current = ann.play(game, "KH-F")
    response = ann.another_tab().act(game, "KD-F", version=version)
    assert (response.status_code, response.json()["code"]) == (409, "version_conflict")
    assert without_clock(response.json()["game"]) == without_clock(current)


def test_actions_before_an_illegal_one_stand(ann, game):
    for _ in range(2):
        response = ann.act(game, "KH-F", "KS-F", "KD-F")
        reply = response.json()
        assert (response.status_code, reply["code"], reply["index"]) == (400, "illegal_move", 1)
        assert reply["game"]["version"] == ann.game(game)["version"] == 1


def test_a_malformed_action_anywhere_changes_nothing(ann, game):
    response = ann.act(game, "KH-F", "ZZ-1")
    assert (response.status_code, response.json()["code"]) == (400, "malformed_action")
    assert ann.game(game)["version"] == 0


@pytest.mark.parametrize("ending", [("KS-1", "finish"), ("resign",)])
def test_a_finished_game_never_changes(ann, game, ending):
    over = ann.play(game, *ending)
    assert ann.play(game, *ending) == over
    assert ann.act(over, "undo").json()["code"] == ann.hint(over).json()["code"] == "game_over"
    assert ann.game(game) == over


def test_stuck_and_circling_are_reported_and_end_nothing(ann):
    stuck = ann.play(ann.new_game("hard", position=ONE_MOVE_FROM_STUCK), "TC-1")
    assert (stuck["stuck"], stuck["circling"], stuck["status"]) == (True, False, "playing")
    assert not ann.play(stuck, "undo")["stuck"]

    circling = ann.play(ann.new_game("hard", position=CIRCLING), "QD-2")
    assert (circling["stuck"], circling["circling"], circling["status"]) == (False, True, "playing")


def test_four_runs_with_a_king_face_down_are_not_a_win(ann):
    hidden = run_of("S", "H").replace("KS", "KS |")
    runs = " / ".join([hidden, run_of("H", "S"), run_of("C", "D"), run_of("D", "C")])
    game = ann.new_game("kings", position=f"{runs} / - / - / -")
    assert game["status"] == "playing"
    assert ann.act(game, "KS-2").json()["detail"] == "That card is not face up in any pile."


def test_a_very_long_game_takes_only_actions_that_lead_to_an_end(ann, game):
    game = ann.play(game, "KH-F")
    Game.objects.update(version=MAX_ACTIONS)
    game = ann.game(game)
    reply = ann.act(game, "KS-1", "undo").json()
    assert (reply["code"], reply["index"]) == ("too_many_actions", 1)
    assert "20,000" in reply["detail"]
    assert ann.play(reply["game"], "finish")["status"] == "won"


def test_an_action_makes_the_same_queries_however_long_the_log(ann, django_assert_max_num_queries):
    game = ann.play(ann.new_game("hard", position=CIRCLING), *["QD-2", "QD-1"] * 300)
    with django_assert_max_num_queries(2) as queries:
        ann.play(game, "undo")
    assert [query["sql"].split()[0] for query in queries] == ["SELECT", "UPDATE"]


def test_a_guests_action_is_one_read_and_one_write(guest, django_assert_num_queries):
    game = guest.new_game()
    with django_assert_num_queries(2):
        guest.play(game, "pause")


@pytest.mark.parametrize(
    "end_login",
    [
        lambda: Session.objects.all().delete(),
        lambda: Session.objects.update(expire_date=timezone.now()),
        lambda: User.objects.update(password="another"),
        lambda: User.objects.update(is_active=False),
        lambda: User.objects.update(login_mark="another"),
        lambda: delete_user(User.objects.get()),
    ],
    ids=["logout", "expiry", "password", "ban", "lifted ban", "deletion"],
)
def test_the_next_action_after_a_login_ends_is_refused(ann, game, end_login):
    game = ann.play(game, "pause")
    end_login()
    assert ann.act(game, "resume").status_code == 401
    assert not Game.objects.filter(version=2).exists()


def test_nobody_else_acts_in_a_game(ann, bob, guest):
    anns, guests = ann.new_game(), guest.new_game()
    for caller, game in [(bob, anns), (guest, anns), (ann, guests)]:
        assert caller.act(game, "pause").status_code == 404


@pytest.mark.django_db(transaction=True)
def test_twenty_racing_copies_of_an_action_play_it_once(ann, game):
    tabs = [ann.another_tab() for _ in range(20)]
    replies = race([lambda tab=tab: tab.play(game, "KH-F") for tab in tabs])
    assert {(reply["version"], reply["moves"]) for reply in replies} == {(1, 1)}
    assert len(read_log(Game.objects.get())) == 1


def test_every_field_that_an_action_changes_is_saved(ann):
    game = ann.new_game("hard", position=ONE_TURN_FROM_HOME)
    acted = actions.act(Game.objects.get(pk=game["id"]), 0, [parse_action("KS-1"), Command.FINISH])
    assert model_to_dict(Game.objects.get()) == model_to_dict(acted)
    assert {field.name for field in actions.GAME.fields} == {f.name for f in Game._meta.fields}


def test_only_a_watched_game_tells_of_its_moves_and_every_game_of_its_end(ann):
    heard = []

    def listen(signal, game, **_):
        heard.append("changed" if signal is game_changed else game.status)

    game_changed.connect(listen)
    game_ended.connect(listen)
    ann.play(ann.play(ann.new_game(), "pause"), "resign")
    game = ann.new_game("hard", position=ONE_TURN_FROM_HOME)
    Game.objects.update(mode="race")
    ann.play(ann.play(game, "KS-1"), "finish")
    assert heard == ["resigned", "changed", "changed", "won"]


def test_actions_are_limited_as_well_as_requests(guest, bob):
    with time_machine.travel(timezone.now(), tick=False):
        game = guest.play(guest.new_game(), *["pause"] * 2400)
        refused = guest.act(game, *["pause"] * 6)
        assert (refused.status_code, guest.game(game)["version"]) == (429, 2400)
        assert "2400 a minute" in refused.json()["detail"]
        assert guest.act(game, "resume").status_code == 200
        assert bob.act(bob.new_game(), *["pause"] * 6).status_code == 200
