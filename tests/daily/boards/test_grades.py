import calendar
from datetime import timedelta

import pytest

from daily import scheduling
from daily.boards.store import weekly_curve
from daily.boards.tasks import make_boards
from daily.models import Board
from games.deals.store import find_winnable
from games.models import Deal, Game
from games.play.start import start_game
from tests.daily.playing import TODAY, TOMORROW
from tests.support.admin import words
from tests.support.fair_deals import pooled_fair

pytestmark = pytest.mark.django_db

GRADES, BOARDS = "/admin/daily/board/grades/", "/admin/daily/board/"
ALL_GENTLE = {name.lower(): "gentle" for name in calendar.day_name}
WARNING = "will not be marked “No guessing needed”"


def grade_on(day):
    return Board.objects.get(date=day).deal.grade


def stored(**fields):
    deal = find_winnable("kings")
    deal.source = Deal.Source.GENERATED
    vars(deal).update(fields)
    deal.save()
    return deal


def test_a_new_curve_changes_the_coming_boards_that_staff_did_not_choose(editor, graded_boards):
    make_boards()
    friday, saturday = TODAY + timedelta(days=2), TODAY + timedelta(days=3)
    scheduling.schedule(friday, Board.objects.get(date=friday).deal)
    ready = pooled_fair("gentle")

    page = editor.press(GRADES, "Set the weekly curve", **ALL_GENTLE)

    assert "4 coming boards changed" in page
    assert "Saturday Gentle Sunday Gentle" in page
    assert [grade_on(day) for day in (TODAY, friday, saturday)] == ["moderate"] * 2 + ["gentle"]
    assert Board.objects.get(date=TOMORROW).deal == ready

    editor.press(GRADES, "Set the weekly curve", **ALL_GENTLE | {"saturday": "hard"})
    assert weekly_curve() == ["gentle"] * 5 + ["hard", "gentle"]


def test_a_titled_board_keeps_its_deal(editor, graded_boards):
    make_boards()
    board = Board.objects.get(date=TOMORROW)
    assert "A titled board keeps its deal" in editor.press(board, "Set the title", title="Uphill")
    editor.press(GRADES, "Set the weekly curve", **ALL_GENTLE)
    pooled_fair("gentle")
    make_boards()
    assert Board.objects.get(date=TOMORROW).deal == board.deal


def test_the_curve_takes_only_grades_and_only_from_editors(editor, moderator):
    before = weekly_curve()
    page = editor.press(GRADES, "Set the weekly curve", **ALL_GENTLE | {"monday": "brutal"})
    assert "Select a valid choice" in page
    assert moderator.submit(BOARDS + "curve/", **ALL_GENTLE).status_code == 403
    assert weekly_curve() == before


def test_players_results_are_shown_by_grade(editor, ann, clock):
    def play(deal, seconds=0, status="won", moves=60, **fields):
        game = start_game(ann.player, deal)
        fields |= {"status": status, "moves": moves, "clock_ms": seconds * 1000}
        Game.objects.filter(pk=game.pk).update(**fields)
        clock.advance(seconds=1)

    def tough():
        return stored(grade="tough", fair=True)

    for seconds in (100, 130, 900):
        play(tough(), seconds)
    play(tough(), 1, time_counts=False)
    play(tough(), 5, assisted=True)
    play(replayed := tough(), status="resigned")
    play(replayed, 10)
    play(tough(), status="resigned", moves=0)
    play(stored(grade="tough"), status="playing")
    assert "Tough Fair 6 67% 2:10 Classic Yukon" in words(editor.open(GRADES))

    clock.advance(hours=2)
    assert "Tough Fair 6 67% 2:10 Tough 1 0% None" in words(editor.open(GRADES))


@pytest.mark.parametrize(("fair", "tested"), [(True, True), (False, True), (False, False)])
def test_scheduling_a_deal_that_is_not_fair_warns_before_and_after(editor, fair, tested):
    deal = stored(fair=fair, fair_tested=tested)
    form = words(editor.open(editor.link(deal, "Schedule")))
    done = editor.press(BOARDS, "Schedule a deal", date=TOMORROW, deal=deal.pk)
    assert (WARNING in form, WARNING in done) == (not fair, not fair)
    assert Board.objects.get().deal == deal


def test_deals_and_boards_are_filtered_by_fairness(editor):
    deals = {
        "fair": stored(fair=True, fair_tested=True),
        "unfair": stored(fair_tested=True),
        "untested": stored(),
    }
    for key, deal in deals.items():
        assert editor.listed("/admin/games/deal/", fairness=key) == [deal]
    fair = scheduling.schedule(TODAY, deals["fair"])
    other = scheduling.schedule(TOMORROW, deals["unfair"])
    assert editor.listed(BOARDS, fairness="fair") == [fair]
    assert editor.listed(BOARDS, fairness="other") == [other]
    assert "Fairness Needs luck Staff chose this deal" in words(editor.open(other))
