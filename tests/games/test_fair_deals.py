import pytest

from games.deals import pool
from tests.support.fair_deals import pooled_fair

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
