from datetime import timedelta
from threading import Event

import pytest

from config.base.errors import ApiError
from daily import days, scheduling
from daily.boards import entries
from daily.boards.store import ensure_boards
from daily.models import Board, Entry
from games.deals import pool
from games.deals.store import find_winnable, new_deal
from games.models import Deal
from games.rules import VARIANTS, parse_position
from tests.daily.playing import TODAY, TOMORROW, YESTERDAY, read, refusal, start
from tests.support.api import ApiClient
from tests.support.racing import race

pytestmark = [pytest.mark.django_db, pytest.mark.postgresql]


def stored(variant="kings", **fields):
    deal = find_winnable(variant)
    vars(deal).update({"source": "imported"} | fields)
    deal.save()
    return deal


def refused(change, *arguments):
    def rows():
        return [list(model.objects.order_by("pk").values()) for model in (Board, Deal)]

    before = rows()
    with pytest.raises(ApiError) as caught:
        change(*arguments)
    assert rows() == before
    return caught.value.code


def test_a_scheduled_deal_replaces_the_board_and_is_secret_until_it_closes(ann, clock):
    replaced = ensure_boards(TOMORROW)[0].deal
    deal = stored()
    for _ in range(2):
        board = scheduling.schedule(TOMORROW, deal)
    scheduling.set_title(board, "Gold rush")
    assert refusal(ann.get(f"/api/v1/deals/{deal.code}")) == (404, "not_found")
    assert scheduling.schedule(TODAY + timedelta(days=30), replaced).deal == replaced
    clock.set(TOMORROW)
    start(ann)
    assert (deal.games.count(), read(ann, "daily")["boards"][0]["title"]) == (1, "Gold rush")


def test_a_pooled_deal_leaves_the_pool_and_stays_unseen_if_its_board_is_deleted():
    deal = stored(source="pool", pooled=True)
    scheduling.delete_board(scheduling.schedule(TOMORROW, deal))
    deal.refresh_from_db()
    assert (deal.pooled, deal.secret_until, Board.objects.count()) == (False, None, 0)
    assert scheduling.schedule(TODAY, deal).deal == deal


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"verdict": ""}, "deal_unproved"),
        ({"verdict": "unknown"}, "deal_unproved"),
        ({"verdict": "lost"}, "deal_unproved"),
        ({"retired": True}, "deal_retired"),
        ({"source": "shuffle"}, "deal_seen"),
        ({"source": "custom"}, "deal_seen"),
        ({"variant": "easy"}, "not_daily"),
    ],
)
def test_an_unfit_deal_is_refused(fields, code):
    ensure_boards(TOMORROW)
    assert refused(scheduling.schedule, TOMORROW, stored(**fields)) == code


def test_a_deal_that_players_have_seen_or_will_see_is_refused(guest):
    opened = stored()
    guest.new_game(deal=opened.code)
    assert refused(scheduling.schedule, TOMORROW, opened) == "deal_seen"
    handed_out = stored(source="pool", pooled=True)
    assert pool.take("kings", handed_out.grade) == handed_out
    assert refused(scheduling.schedule, TOMORROW, handed_out) == "deal_seen"
    assert refused(scheduling.schedule, TOMORROW, ensure_boards(TODAY)[0].deal) == "deal_scheduled"


def test_cards_seen_in_another_variant_count_as_seen(guest):
    deal = stored()
    twin = new_deal(parse_position(VARIANTS["easy"], deal.position), "imported")
    twin.save()
    guest.new_game("easy", deal=twin.code)
    assert refused(scheduling.schedule, TOMORROW, deal) == "deal_seen"


def test_past_and_absurd_days_and_long_titles_are_refused():
    assert refused(scheduling.schedule, YESTERDAY, stored()) == "day_over"
    assert refused(scheduling.regenerate, TODAY.max, "kings") == "too_far_ahead"
    board = ensure_boards(TOMORROW)[0]
    assert refused(scheduling.set_title, board, "x" * 61) == "invalid_title"
    assert refused(scheduling.void, board) == "board_not_open"
    assert refused(scheduling.swap, board, board) == "cannot_swap"


def test_a_swap_exchanges_deals_titles_and_the_ends_of_their_secrecy():
    first, second = ensure_boards(TOMORROW)[0], ensure_boards(TOMORROW + days.ONE_DAY)[0]
    scheduling.set_title(first, "Gold rush")
    scheduling.swap(first, second)
    assert [
        (board.pk, board.deal_id, board.title, board.deal.secret_until)
        for board in Board.objects.order_by("date")
    ] == [
        (first.pk, second.deal_id, "", first.final_at),
        (second.pk, first.deal_id, "Gold rush", second.final_at),
    ]


def test_regenerating_gives_a_new_deal_of_the_grade_asked_for(graded_boards):
    old = scheduling.regenerate(TOMORROW, "kings")
    new = scheduling.regenerate(TOMORROW, "kings", "tough")
    assert (new.pk, old.deal.grade, new.deal.grade) == (old.pk, "moderate", "tough")


def test_a_started_board_cannot_be_changed_in_any_way(ann):
    board, other = ensure_boards(TODAY)[0], ensure_boards(TOMORROW)[0]
    start(ann)
    assert {
        refused(scheduling.schedule, TODAY, stored()),
        refused(scheduling.regenerate, TODAY, "kings"),
        refused(scheduling.swap, board, other),
        refused(scheduling.swap, other, board),
        refused(scheduling.set_title, board, "Gold rush"),
        refused(scheduling.delete_board, board),
    } == {"board_started"}


@pytest.mark.django_db(transaction=True)
def test_when_starts_and_an_edit_race_everyone_plays_the_boards_deal(clock):
    players = [ApiClient.logged_in(f"player{n}") for n in range(3)]
    for _ in range(3):
        clock.advance(days=1)
        today, deal = days.today(), stored()

        def change(today=today, deal=deal):
            try:
                scheduling.schedule(today, deal)
            except ApiError as error:
                return error.code

        outcome = race([change, *(lambda one=one: start(one) for one in players)])[0]
        now = Board.objects.get(date=today)
        assert outcome in ([None] if now.deal == deal else ["board_started", "board_locked"])
        assert [entry.game.deal for entry in Entry.objects.filter(board=now)] == [now.deal] * 3


@pytest.mark.django_db(transaction=True)
def test_an_edit_waits_for_a_start_in_progress_and_is_then_refused(ann, monkeypatch):
    ensure_boards(TODAY)
    deal = stored()
    start_game, starting, edited = entries.start_game, Event(), Event()

    def start_slowly(*arguments, **options):
        starting.set()
        # Without the lock the edit would finish in this gap. With it, the wait just runs out.
        edited.wait(0.3)
        return start_game(*arguments, **options)

    def edit():
        assert starting.wait(30)
        with pytest.raises(ApiError, match="has been started"):
            scheduling.schedule(TODAY, deal)
        edited.set()

    monkeypatch.setattr(entries, "start_game", start_slowly)
    race([lambda: start(ann), edit])
    assert Entry.objects.get().game.deal == Board.objects.get().deal != deal
