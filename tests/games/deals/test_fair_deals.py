import math
import time
from datetime import timedelta
from types import SimpleNamespace

import pytest
import time_machine
from django.core.management import CommandError, call_command
from django.dispatch import Signal
from django.utils import timezone

from accounts.models import Player
from games import engine
from games.deals import batches, fairness, pool
from games.models import Deal
from tests.support.api import ApiClient
from tests.support.fair_deals import pooled_fair

pytestmark = [pytest.mark.django_db, pytest.mark.postgresql]


def test_a_fair_deal_is_handed_out_once_and_then_a_winnable_one_serves_unmarked(guest):
    ready = pooled_fair("tough")
    first, second = (guest.new_game("kings", fair=True, grade="tough") for _ in range(2))
    assert (first["deal"], first["fair"]) == (ready.code, True)
    assert (second["fair"], second["winnable"], second["grade"]) == (False, True, "tough")
    assert guest.get(f"/api/v1/deals/{ready.code}").json()["fair"]


def test_with_no_grade_any_fair_deal_will_do():
    ready = pooled_fair("hard")
    assert pool.take_fair("kings", "", Player(), "192.0.2.1") == ready


def test_one_player_leaves_half_of_a_pool_and_all_leave_some_for_races_and_boards(settings, guest):
    settings.YUKON_POOL_SIZE = 20
    for _ in range(20):
        pooled_fair("tough")
    others = (f"192.0.2.{number}" for number in range(100))

    def fair_deals_from(take):
        return sum(bool(take()) for _ in range(12))

    def take_for_another(**use):
        return pool.take_fair("kings", "tough", Player(), next(others), **use).fair

    assert fair_deals_from(lambda: guest.new_game(fair=True, grade="tough")["fair"]) == 10
    assert fair_deals_from(take_for_another) == 7
    assert fair_deals_from(lambda: take_for_another(for_race=True)) == 2
    assert fair_deals_from(lambda: pool.claim_fair("kings", "tough")) == 1


@pytest.mark.parametrize(
    ("path", "choice"), [("/api/v1/games", {"fair": True}), ("/api/v1/races", {"pace": "quick"})]
)
def test_the_guests_of_one_address_count_as_one_player(settings, ann, path, choice):
    settings.YUKON_POOL_SIZE = 20
    for _ in range(12):
        pooled_fair("tough")

    def left_after(*clients):
        for client in clients:
            reply = client.post_json(path, {"variant": "kings", "grade": "tough"} | choice)
            assert reply.status_code == 201
        return pool.fair_levels()["kings", "tough"]

    assert left_after(*(ApiClient() for _ in range(6))) == 7
    assert left_after(ann, ApiClient(REMOTE_ADDR="192.0.2.1")) == 5


def test_their_games_leave_them_the_deals_that_are_kept_for_races(settings):
    settings.YUKON_POOL_SIZE = 20
    for _ in range(8):
        pooled_fair("tough")
    for _ in range(5):
        ApiClient().new_game(fair=True, grade="tough")
    host, other = ApiClient(), ApiClient()
    code = host.post_json("/api/v1/races", {"variant": "kings", "grade": "tough"}).json()["code"]
    other.post_json(f"/api/v1/races/{code}/join")
    assert host.post_json(f"/api/v1/races/{code}/start").status_code == 200
    assert pool.fair_levels()["kings", "tough"] == 2


def test_only_those_who_ask_get_a_fair_deal():
    ready = pooled_fair("gentle")
    assert pool.take("kings", "gentle") != ready
    assert (pool.levels()["kings", "gentle"], pool.fair_levels()["kings", "gentle"]) == (0, 1)


def test_a_winnable_deal_with_no_face_down_card_is_always_fair(guest):
    assert guest.new_game("medium", winnable=True)["fair"]
    assert guest.new_game("easy", fair=True)["fair"]
    assert not guest.new_game("easy")["fair"]


@pytest.mark.parametrize("other", [{"winnable": False}, {"deal": "abc"}, {"fair": "maybe"}])
def test_fair_goes_only_with_a_winnable_deal(guest, other):
    reply = guest.post_json("/api/v1/games", {"variant": "kings", "fair": True} | other)
    assert reply.status_code == 400


@pytest.fixture
def tries(monkeypatch):
    """The tries played so far. Each takes 0.3 s of a pretend clock, and a test has four.

    Of any three deals the first two lose their last try.
    """
    played, now = [], [0.0]

    def fair_tries(position, start):
        for number in range(start, 4):
            now[0] += 0.3
            played.append((position, number))
            yield number < 3 or len(dict(played)) % 3 == 0

    monkeypatch.setattr(engine, "fair_tries", fair_tries)
    # Puzzles would take some of the turns.
    monkeypatch.setattr(pool, "turn_offered", Signal())
    clock = SimpleNamespace(monotonic=lambda: now[0], time=time.time)
    for module in (fairness, pool, batches):
        monkeypatch.setattr(module, "time", clock)
    return played


def test_a_search_goes_on_where_its_deadline_stopped_it(tries):
    turns = 1
    while not (deal := fairness.find_fair("kings", "", fairness.time.monotonic() + 0.1)):
        turns += 1
    assert [number for _, number in tries] == [0, 1, 2, 3] * 3
    assert (deal.start, deal.fair, turns > 9) == (tries[-1][0], True, True)


@pytest.mark.parametrize(("share", "rest"), [(25, 2.7), (10, 8.1)])
def test_all_workers_rest_after_a_turn_in_proportion_to_its_length(settings, tries, share, rest):
    settings.YUKON_FAIR_SHARE = share
    with time_machine.travel(timezone.now(), tick=False) as clock:
        pool.find_fair_deals()
        assert len(tries) == 3
        clock.shift(rest - 0.1)
        pool.find_fair_deals()
        assert len(tries) == 3
        clock.shift(0.2)
        pool.find_fair_deals()
        assert len(tries) > 3


def test_a_message_that_comes_during_the_rest_comes_again_after_it(settings, tries, monkeypatch):
    settings.YUKON_FAIR_SHARE, countdowns = 25, []
    monkeypatch.setattr(pool, "enqueue_later", lambda seconds, _: countdowns.append(seconds))
    with time_machine.travel(timezone.now(), tick=False) as clock:
        pool.find_fair_deals()
        clock.shift(1)
        pool.find_fair_deals()
    assert (len(tries), countdowns) == (3, pytest.approx([2.8, 1.8], abs=0.01))


def test_a_turn_that_fails_holds_up_the_next_for_no_more_than_its_rest(settings, tries):
    settings.YUKON_FAIR_SHARE = 100
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pool, "do_next", lambda _: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            pool.find_fair_deals()
    with time_machine.travel(timezone.now() + timedelta(seconds=1)):
        pool.find_fair_deals()
    assert len(tries) == 3


def test_with_no_share_nothing_is_searched_for(tries):
    pool.find_fair_deals()
    assert tries == []


def test_workers_fill_every_fair_pool_and_test_staffs_deals_and_then_stop(tries, run_worker):
    batches.generate("kings", "", 2)
    run_worker()
    shuffle = pool.take("kings")
    while pool.do_next(math.inf):
        pass
    assert set(pool.fair_levels().values()) == {1}
    assert [deal.fair_tested for deal in Deal.objects.filter(source="generated")] == [True, True]
    assert not Deal.objects.get(pk=shuffle.pk).fair_tested


def test_staff_generate_fair_deals(editor, tries, run_worker):
    asked = {"variant": "kings", "grade": "tough", "count": 2, "fair": "on"}
    assert "2 fair tough deals" in editor.press("/admin/games/deal/", "Generate deals", **asked)
    run_worker()
    assert list(Deal.objects.values_list("fair", "grade")) == [(True, "tough")] * 2


@pytest.mark.slow
def test_the_command_prints_deals_that_the_real_test_passes(capsys):
    call_command("deals", "generate", "--variant=kings", "--count=1", "--grade=gentle", "--fair")
    deal = Deal.objects.get()
    assert capsys.readouterr().out == deal.position + "\n"
    assert (deal.fair, deal.grade, deal.source) == (True, "gentle", "generated")
    assert engine.play_carefully(deal.start, seconds=120).outcome == "won"


@pytest.mark.parametrize(
    ("options", "cause"),
    [(["--count=0"], "from 1 to 10,000"), (["--count=1", "--grade=tough"], "has no grades")],
)
def test_the_command_refuses_bad_options(options, cause):
    with pytest.raises(CommandError, match=cause):
        call_command("deals", "generate", "--variant=easy", *options)
    assert not Deal.objects.exists()
