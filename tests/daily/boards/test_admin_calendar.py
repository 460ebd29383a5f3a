from datetime import timedelta

import pytest

from daily.boards.store import ensure_boards
from daily.models import Board
from games.deals import batches
from games.models import Deal
from tests.daily.playing import (
    TODAY,
    TOMORROW,
    YESTERDAY,
    leaderboard,
    move_to,
    read,
    start,
    streak,
)
from tests.support.admin import hidden_fields, logged, words
from tests.support.deals import stored_deal
from tests.support.racing import race

CALENDAR = "/admin/daily/board/calendar/"
NEXT_WEEK = TODAY + timedelta(days=7)


def board_of(day):
    return ensure_boards(day)[0]


def schedule(editor, deal, day=NEXT_WEEK, **fields):
    return editor.press(CALENDAR, "Schedule a deal", date=day, deal=deal.pk, **fields)


def test_a_scheduled_deal_is_what_players_get_on_the_day(editor, ann, clock):
    replaced = board_of(NEXT_WEEK).deal
    deal = stored_deal()
    calendar = schedule(editor, deal, title="Equinox", why="Club night")
    assert f"Wed 17 {deal.get_grade_display()} Equinox" in calendar
    assert logged(board_of(NEXT_WEEK)) == [
        ("edith", f"Scheduled deal {deal.pk} for 2027-03-17, titled “Equinox”. Why: Club night")
    ]
    assert editor.listed("/admin/games/deal/", use="unused") == [replaced]
    clock.set(NEXT_WEEK)
    assert read(ann, "daily")["boards"][0]["title"] == "Equinox"
    assert deal.games.filter(pk=start(ann)["id"]).exists()


def test_it_says_when_players_in_the_east_have_locked_a_board(editor, ann):
    board = board_of(TOMORROW)
    assert "Locked" not in words(editor.get(CALENDAR))
    move_to(ann, "Pacific/Auckland")
    assert words(editor.get(CALENDAR)).count("Locked: begun for players further east") == 1
    refused = editor.submit(
        editor.link(CALENDAR, "Schedule a deal"), date=TOMORROW, deal=stored_deal().pk
    )
    assert "has begun for players further east" in words(refused)
    assert board_of(TOMORROW).deal == board.deal


def test_a_titled_board_is_replaced_only_with_a_tick(editor):
    first, second, third = (stored_deal(index=index) for index in range(3))
    schedule(editor, first, title="Equinox")
    address, fields = (
        editor.link(CALENDAR, "Schedule a deal"),
        {"date": NEXT_WEEK, "deal": second.pk},
    )
    refused = editor.submit(address, **fields)
    assert "already has the board “Equinox”" in words(refused)
    assert (board_of(NEXT_WEEK).deal, board_of(NEXT_WEEK).title) == (first, "Equinox")
    [tick] = (name for name in refused.context["form"].fields if name.startswith("replace"))

    schedule(editor, third, title="Equinox")
    fields |= hidden_fields(refused)
    refused = editor.submit(address, **fields, **{tick: "on"})
    assert board_of(NEXT_WEEK).deal == third
    [tick] = (name for name in refused.context["form"].fields if name.startswith("replace"))
    assert "It replaces “Equinox”" in words(editor.submit(address, **fields, **{tick: "on"}))
    assert board_of(NEXT_WEEK).deal == second


def test_a_form_opened_for_a_day_is_refused_once_that_day_has_another_deal(editor):
    address = editor.link(board_of(NEXT_WEEK), "Choose another deal")
    shown = hidden_fields(editor.open(address))
    theirs, mine = stored_deal(), stored_deal(index=1)
    schedule(editor, theirs)
    assert "has changed" in words(editor.submit(address, date=NEXT_WEEK, deal=mine.pk, **shown))
    assert board_of(NEXT_WEEK).deal == theirs


@pytest.mark.parametrize("solved", [True, False])
def test_schedule_one_offers_the_deal_just_imported(editor, solved):
    deal, _newer = stored_deal(solved=solved), stored_deal(index=1)
    batch = batches.solve("import", [deal.pk], 1, "kings")
    form = editor.open(editor.link(batch, "Schedule one"))
    assert f'<option value="{deal.pk}" selected>' in form.text


def test_an_unfit_deal_or_day_is_refused_with_the_reason(editor, guest):
    seen, retired, fit = (stored_deal(index=index) for index in range(3))
    guest.new_game(deal=seen.code)
    editor.press(retired, "Retire")
    assert "is not proved winnable" in schedule(editor, stored_deal("lost"))
    assert "has already been seen by players" in schedule(editor, seen)
    assert "is retired" in schedule(editor, retired)
    assert "is over" in schedule(editor, fit, YESTERDAY)
    assert not Board.objects.exists()


def test_the_form_offers_only_a_few_deals_and_those_fit(editor, monkeypatch):
    monkeypatch.setattr("daily.boards.acts.CHOICES_SHOWN", 2)
    deals = [stored_deal(index=index) for index in range(4)]
    others = [stored_deal("lost"), board_of(TOMORROW).deal]
    form = words(editor.open(editor.link(deals[0], "Schedule")))
    offered = [deal for deal in deals + others if f"{deal} ·" in form]
    assert "For more, generate or import some" in form
    assert offered == [deals[0], deals[2], deals[3]]


def test_a_future_board_is_titled_swapped_regenerated_and_deleted(editor):
    first, second = board_of(TOMORROW), board_of(NEXT_WEEK)
    editor.press(first, "Set the title", title="<i>Thaw</i>")
    editor.press(first, "Swap days", date=NEXT_WEEK)
    assert board_of(TOMORROW).deal == second.deal
    assert (board_of(NEXT_WEEK).deal, board_of(NEXT_WEEK).title) == (first.deal, "<i>Thaw</i>")
    assert "<i>" not in editor.open(CALENDAR).text

    editor.press(first, "Regenerate")
    assert board_of(TOMORROW).deal not in (first.deal, second.deal)
    assert "Thu 11 Missing" in editor.press(first, "Delete")
    assert [text.split()[0] for _, text in logged(first)] == [
        *("Titled", "Swapped", "Replaced", "Deleted.")
    ]


@pytest.mark.parametrize("label", ["Set the title", "Swap days", "Regenerate", "Delete"])
def test_a_board_started_while_its_form_was_open_stays_as_it_is(editor, ann, clock, label):
    board, _ = board_of(TOMORROW), board_of(NEXT_WEEK)
    form = editor.link(board, label)
    clock.set(TOMORROW)
    start(ann)
    assert "has been started" in words(editor.submit(form, title="Late", date=NEXT_WEEK))
    assert editor.link(board, label) is None
    assert Board.objects.values_list("deal", "title").get(date=TOMORROW) == (board.deal_id, "")
    assert logged(board) == []


def test_when_a_start_and_an_edit_race_the_player_has_the_boards_deal(
    transactional_db, editor, ann
):
    deal = stored_deal()
    form = editor.link(CALENDAR, "Schedule a deal")
    page, game = race([lambda: editor.submit(form, date=TODAY, deal=deal.pk), lambda: start(ann)])
    played = Deal.objects.get(games=game["id"])
    assert board_of(TODAY).deal == played
    assert ("cannot be changed" in words(page)) == (played != deal)


def test_a_scheduled_deal_cannot_be_retired_from_a_stale_page(editor):
    deal = stored_deal()
    form = editor.link(deal, "Retire")
    schedule(editor, deal)
    assert "cannot be retired" in words(editor.submit(form))
    assert not Deal.objects.get().retired


def test_voiding_removes_the_ranking_and_breaks_no_streak(editor, ann, bob, win, clock):
    win(bob)
    clock.set(TOMORROW)
    win(ann)
    board = board_of(TOMORROW)
    assert "This field is required" in editor.press(board, "Void")
    assert leaderboard(ann)["count"] == 1
    editor.press(board, "Void", why="The deal leaked")
    assert leaderboard(ann)["count"] == 0
    clock.advance(days=1)
    assert streak(bob) == (1, 1)
    assert logged(board) == [("edith", "Voided. Why: The deal leaked")]


def test_the_calendar_goes_from_month_to_month_and_shrugs_off_a_bad_one(editor, ann):
    start(ann)
    assert "1 played" in words(editor.open(CALENDAR))
    assert "April 2027" in words(editor.open(editor.link(CALENDAR, "Later ›")))
    for month in ("9999-12", "0001-01", "soon", "2027-W10"):
        assert "March 2027" in words(editor.open(CALENDAR, month=month, variant="\0"))
