import uuid
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Player
from config.base.errors import ApiError
from daily import days, scheduling
from games.deals import pool
from games.deals.store import new_deal
from games.models import Deal, Game
from games.offline import tasks
from games.offline.tasks import fill_next
from games.rules import VARIANTS, parse_position
from tests.support.racing import race

pytestmark = pytest.mark.postgresql

MINUTE = 60_000


@pytest.fixture(autouse=True)
def _one_deal_of_each(monkeypatch):
    monkeypatch.setattr(tasks, "DEALS_OF_EACH", 1)


@pytest.fixture
def deal(db):
    fill_next()
    return Deal.objects.get(variant="kings")


def offered(client):
    return {deal["code"]: deal for deal in client.get("/api/v1/offline/deals").json()["deals"]}


def log_of(deal, actions=None, **changes):
    """A game begun an hour ago, with a second for each action."""
    actions = deal.line.split() if actions is None else actions
    return {
        "id": str(uuid.uuid4()),
        "deal": deal.code,
        "account": None,
        "started_ago_ms": 60 * MINUTE,
        "version": 0,
        "actions": actions,
        "ago_ms": [60 * MINUTE - 1000 * (number + 1) for number in range(len(actions))],
    } | changes


def file(client, log):
    return client.post_json("/api/v1/offline/games", log)


def refusal(response):
    return response.status_code, response.json()["code"]


def test_asking_makes_the_deals_once_and_uses_nothing_up(guest, run_worker):
    pool.fill_next()
    assert offered(guest) == {}
    run_worker()
    first = offered(guest)
    assert sorted(deal["variant"] for deal in first.values()) == sorted(VARIANTS)
    for code, deal in first.items():
        stored = Deal.objects.get(code=code)
        assert (deal["position"], stored.verdict) == (stored.position, "winnable")

    assert [offered(guest) for _ in range(5)] == [first] * 5
    assert run_worker() == []
    assert (sum(pool.levels().values()), Player.objects.count()) == (1, 0)


def test_a_played_deal_is_replaced_before_it_goes_and_can_still_be_filed(
    deal, ann, bob, run_worker
):
    file(ann, log_of(deal))
    assert deal.code not in offered(ann)
    assert deal.code in offered(bob)
    run_worker()
    assert len(offered(bob)) == len(VARIANTS)
    assert deal.code not in offered(bob)
    assert file(bob, log_of(deal)).json()["status"] == "won"


def test_a_game_is_filed_once_with_its_own_times(deal, ann, run_worker):
    log = log_of(deal, account=ann.user.pk)
    game, again = file(ann, log).json(), file(ann, log).json()
    moves = len(log["actions"])
    assert game == again
    assert (game["status"], game["moves"], game["offline"]) == ("won", moves, True)
    assert game["elapsed_ms"] == pytest.approx(1000 * moves, abs=900)
    assert Game.objects.get().started_at < timezone.now() - timedelta(minutes=59)

    [listed] = ann.get("/api/v1/games").json()["results"]
    assert (listed["id"], listed["offline"]) == (log["id"], True)
    ann.get(f"/api/v1/games/{game['id']}/review")
    run_worker()
    review = ann.get(f"/api/v1/games/{game['id']}/review").json()
    assert (review["state"], len(review["frames"])) == ("done", moves + 1)


def test_a_win_counts_but_its_time_does_not(deal, ann):
    file(ann, log_of(deal))
    kings = ann.get("/api/v1/statistics").json()["variants"][0]
    assert (kings["played"], kings["won"], kings["offline"], kings["best_ms"]) == (1, 1, 1, None)


@pytest.mark.django_db(transaction=True)
def test_two_tabs_that_file_at_once_make_one_game(deal, ann):
    log, tabs = log_of(deal), [ann.another_tab() for _ in range(3)]
    replies = race([lambda tab=tab: file(tab, log) for tab in tabs])
    assert [reply.status_code for reply in replies] == [200] * 3
    assert Game.objects.get().version == len(log["actions"])


def test_a_game_can_be_filed_in_parts_by_a_stranger_who_becomes_a_guest(deal, guest):
    line = deal.line.split()
    log = log_of(deal, [*line[:5], "pause"])
    assert file(guest, log).json()["paused"]
    rest = log_of(deal, line[5:], id=log["id"], version=6)
    assert file(guest, rest).json()["status"] == "won"
    assert refusal(file(guest, log_of(deal, ["resign"], id=log["id"]))) == (409, "version_conflict")


def test_a_bad_log_is_refused_whole_and_blocks_no_other(deal, ann):
    line = deal.line.split()
    illegal = file(ann, log_of(deal, [*line[:3], "undo:4"]))
    assert illegal.json() == {
        "code": "illegal_move",
        "detail": "The number of moves that can be undone is 3.",
        "index": 3,
    }
    plain = ann.new_game()
    for log, expected in [
        (log_of(deal, ["pause"] * 201), (400, "too_many_actions")),
        (log_of(deal, ["fly"]), (400, "malformed_action")),
        (log_of(deal, ago_ms=[1]), (400, "invalid_request")),
        (log_of(deal, version=7), (409, "version_conflict")),
        (log_of(deal, id=plain["id"]), (409, "id_taken")),
        (log_of(deal) | {"deal": plain["deal"]}, (404, "not_found")),
    ]:
        assert refusal(file(ann, log)) == expected
    assert [game.version for game in Game.objects.all()] == [0]
    assert file(ann, log_of(deal)).json()["status"] == "won"


def test_a_game_never_lands_in_another_account(deal, ann, bob, guest):
    log = log_of(deal, account=ann.get("/api/v1/me").json()["account"])
    for other in (bob, guest):
        assert refusal(file(other, log)) == (403, "wrong_account")
    assert file(ann, log).status_code == 200
    assert refusal(file(bob, log | {"account": None})) == (409, "id_taken")
    assert Game.objects.get().player == ann.player


def test_an_offline_win_cannot_be_raced(deal, ann):
    win = file(ann, log_of(deal)).json()
    race = ann.post_json("/api/v1/races", {"variant": "kings", "recording": win["id"]})
    assert refusal(race) == (409, "offline_deal")


def test_an_offline_deal_is_never_shared_or_a_board(deal, ann):
    assert file(ann, log_of(deal, [])).json()["deal"] is None
    assert ann.get(f"/api/v1/deals/{deal.code}").status_code == 404
    started = ann.post_json("/api/v1/games", {"variant": "kings", "deal": deal.code})
    assert started.status_code == 404

    Game.objects.all().delete()
    twin = new_deal(parse_position(VARIANTS["hard"], deal.position), Deal.Source.IMPORTED)
    twin.verdict = "winnable"
    twin.save()
    for cards in (deal, twin):
        with pytest.raises(ApiError, match="already been seen"):
            scheduling.schedule(days.today() + days.ONE_DAY, cards)
