import time
from datetime import timedelta

import pytest

from daily import scheduling
from daily.boards.store import ensure_boards
from daily.boards.tasks import (
    SECONDS_AT_START,
    find_deals_for_today,
    make_boards,
    replace_with_fair_deals,
)
from daily.models import Board
from games.deals import fairness, pool
from games.models import Deal
from tests.daily.playing import TODAY, TOMORROW, read
from tests.support.fair_deals import pooled_fair

pytestmark = pytest.mark.django_db

FRIDAY, SATURDAY = TODAY + timedelta(days=2), TODAY + timedelta(days=3)


def deal_of(day):
    return Board.objects.get(date=day).deal


def test_a_board_is_fair_if_a_fair_deal_of_its_grade_is_ready(guest):
    pooled_fair("gentle")
    ready = pooled_fair("moderate")
    assert [board["fair"] for board in read(guest, "daily")["boards"]] == [True]
    deal = deal_of(TODAY)
    assert (deal, deal.pooled, deal.source, deal.is_secret()) == (ready, False, "daily", True)


def test_without_one_a_winnable_deal_serves_unmarked_and_todays_is_never_replaced(guest):
    assert [board["fair"] for board in read(guest, "daily")["boards"]] == [False]
    served = deal_of(TODAY)
    pooled_fair("moderate")
    make_boards()
    assert (deal_of(TODAY), served.verdict) == (served, "winnable")


def test_the_nearest_generated_board_gets_a_fair_deal_as_it_arrives(monkeypatch):
    make_boards()
    replaced, found = deal_of(TOMORROW), pooled_fair("moderate")
    monkeypatch.setattr(fairness, "find_fair", lambda *_: found)
    pool.fill("kings", "moderate", 0)

    assert list(Board.objects.filter(deal__fair=True)) == [Board.objects.get(date=TOMORROW)]
    assert deal_of(TOMORROW).secret_until == replaced.secret_until
    assert not Deal.objects.get(pk=replaced.pk).is_secret()

    spare = [pooled_fair("moderate") for _ in range(3)]
    make_boards()
    assert [deal_of(day) for day in (TOMORROW, FRIDAY)] == [found, spare[0]]
    assert pool.fair_levels()["kings", "moderate"] == 1


@pytest.mark.parametrize("act", ["schedule", "keep", "regenerate", "swap"])
def test_a_board_that_staff_chose_is_left_alone(act):
    (board,), (other,) = ensure_boards(TOMORROW), ensure_boards(SATURDAY)
    if act == "schedule":
        scheduling.delete_board(other)
        scheduling.schedule(TOMORROW, other.deal)
    elif act == "keep":
        scheduling.schedule(TOMORROW, board.deal)
    elif act == "regenerate":
        scheduling.regenerate(TOMORROW, "kings")
    else:
        scheduling.swap(board, other)
    chosen = deal_of(TOMORROW)
    pooled_fair("moderate")
    replace_with_fair_deals()
    assert deal_of(TOMORROW) == chosen


def test_regenerating_takes_a_fair_deal_of_the_grade_asked_for():
    ready = pooled_fair("hard")
    assert scheduling.regenerate(TOMORROW, "kings", "hard").deal == ready


def test_a_first_start_searches_for_every_board_within_one_limit(settings, monkeypatch):
    settings.YUKON_DAILY_VARIANTS, settings.YUKON_FAIR_SHARE = ["easy", "hard", "kings"], 33
    searches = []
    monkeypatch.setattr(fairness, "find_fair", lambda *asked: searches.append(asked))
    find_deals_for_today()
    assert [asked[:2] for asked in searches] == [("kings", "moderate"), ("hard", "moderate")]
    assert all(asked[2] <= time.monotonic() + SECONDS_AT_START for asked in searches)

    ensure_boards(TODAY)
    find_deals_for_today()
    assert len(searches) == 2
