import math
from types import SimpleNamespace

import pytest
import time_machine
from django.core.management import CommandError, call_command
from django.utils import timezone

from games import solving, tasks
from games.deals import batches, fair_work, fairness, pool
from games.models import Deal
from tests.support.fair_deals import pooled_fair
from tests.support.queue import run_queued_tasks

pytestmark = pytest.mark.django_db


def test_a_fair_deal_is_handed_out_once_and_then_a_winnable_one_serves_unmarked(guest):
    ready = pooled_fair("tough")
    first, second = (guest.new_game("kings", fair=True, grade="tough") for _ in range(2))
    assert (first["deal"], first["fair"]) == (ready.code, True)
    assert (second["fair"], second["winnable"], second["grade"]) == (False, True, "tough")
    assert guest.get(f"/api/v1/deals/{ready.code}").json()["fair"]


def test_with_no_grade_any_fair_deal_will_do():
    ready = pooled_fair("hard")
    assert pool.take("kings", fair=True) == ready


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

    monkeypatch.setattr(solving, "fair_tries", fair_tries)
    for module in (fairness, fair_work, batches):
        monkeypatch.setattr(module, "time", SimpleNamespace(monotonic=lambda: now[0]))
    return played


def test_a_search_goes_on_where_its_deadline_stopped_it(tries):
    turns = 1
    while not (deal := fairness.find_fair("kings", "", fairness.time.monotonic() + 0.1)):
        turns += 1
    assert [number for _, number in tries] == [0, 1, 2, 3] * 3
    assert (deal.start, deal.fair, turns > 9) == (tries[-1][0], True, True)


@pytest.mark.parametrize(("share", "rest"), [(25, 3), (10, 9)])
def test_all_workers_rest_after_a_turn_in_proportion_to_its_length(settings, tries, share, rest):
    settings.YUKON_FAIR_SHARE = share
    with time_machine.travel(timezone.now(), tick=False) as clock:
        tasks.find_fair_deals()
        assert len(tries) == 3
        clock.shift(rest - 0.5)
        assert run_queued_tasks() == ["games.tasks.find_fair_deals"]
        assert len(tries) == 3
        clock.shift(1)
        tasks.find_fair_deals()
        assert len(tries) > 3


def test_with_no_share_nothing_is_searched_for(tries):
    tasks.find_fair_deals()
    assert tries == []


def test_workers_fill_every_fair_pool_and_test_staffs_deals_and_then_stop(tries, run_worker):
    batches.generate("kings", "", 2)
    run_worker()
    shuffle = pool.take("kings")
    while fair_work.do_next(math.inf):
        pass
    assert set(pool.fair_levels().values()) == {1}
    assert [deal.fair_tested for deal in Deal.objects.filter(source="generated")] == [True, True]
    assert not Deal.objects.get(pk=shuffle.pk).fair_tested


def test_staff_generate_fair_deals(editor, tries, run_worker):
    asked = {"variant": "kings", "grade": "tough", "count": 2, "fair": "on"}
    assert "2 fair tough deals" in editor.press("/admin/games/deal/", "Generate deals", **asked)
    run_worker()
    assert list(Deal.objects.values_list("fair", "grade")) == [(True, "tough")] * 2


def test_the_command_prints_deals_that_the_real_test_passes(capsys):
    call_command("deals", "generate", "--variant=kings", "--count=1", "--grade=gentle", "--fair")
    deal = Deal.objects.get()
    assert capsys.readouterr().out == deal.position + "\n"
    assert (deal.fair, deal.grade, deal.source) == (True, "gentle", "generated")
    assert solving.play_carefully(deal.start, seconds=120).outcome == "won"


@pytest.mark.parametrize(
    ("options", "cause"),
    [(["--count=0"], "from 1 to 10,000"), (["--count=1", "--grade=tough"], "has no grades")],
)
def test_the_command_refuses_bad_options(options, cause):
    with pytest.raises(CommandError, match=cause):
        call_command("deals", "generate", "--variant=easy", *options)
    assert not Deal.objects.exists()
